// Emits the code for one operation (see lower/operations.h), and the conversions around it.
#pragma once

#include "core/engine/lower/operations.h"

namespace ulpbench::engine {

struct Operation {
    explicit Operation(llvm::CallInst& operation_call);

    llvm::CallInst& call;
    llvm::StringRef name; ///< Without its rounding.
    Rounding rounding = Rounding::nearest_even;
    bool saturates = false;
    /// Missing for an integer. Where the result is an FP8 value, its type is an integer too.
    std::optional<Format> result;

    std::optional<Format> operand_format(unsigned index) const;
};

/// Missing if the value is no operation.
std::optional<Operation> as_operation(llvm::Value* value);
std::vector<Operation> operations_of(llvm::Module& module);

/// The bits of a float, or of an FP8 value, as the runtime takes them, and the way back.
llvm::Value* emit_bits(Builder& builder, llvm::Value* value);
llvm::Value* emit_from_bits(Builder& builder, llvm::Value* bits, llvm::Type* type);

/// To fp128, exactly, and from it to nearest.
llvm::Value* emit_extend(Builder& builder, llvm::Value* value, Format format);
llvm::Value* emit_round(Builder& builder, llvm::Value* wide, Format format, llvm::Type* type);

/// By an instruction of the host, in the type of the operands; null if there is none.
llvm::Value* emit_native(Builder& builder, const Operation& operation,
                         llvm::ArrayRef<llvm::Value*> operands, llvm::Type* result);

/// In binary128, from operands whose floats are fp128. An integer result has the operation's type.
llvm::Value* emit_wide(Builder& builder, const Operation& operation,
                       llvm::ArrayRef<llvm::Value*> operands, Rounding rounding);

/// Makes each operation round to its own type. Where the last bit does not matter, `is_rough` takes
/// functions such as `sin` from the C library, which is many times faster.
void choose_written_arithmetic(llvm::Module& module, bool is_rough);

} // namespace ulpbench::engine
