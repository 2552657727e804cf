// Floating-point operations as opaque calls. LLVM can neither fold nor reorder these, so the code
// can be simplified before its arithmetic is chosen. All operands and results are scalars.
//
// Their names are those of arithmetic/functions.cpp, those that resources/engine passes to
// `ulpbench_op`, and:
//   constant     the rounded value, and the meant one as fp128
//   compare      two values, and LLVM's predicate
//   mul_add      a product and a sum that the compiler may fuse
#pragma once

#include "core/arrays/float_formats.h"

#include <llvm/IR/IRBuilder.h>

namespace ulpbench::engine {

using Builder = llvm::IRBuilder<>;

llvm::Value* emit_operation(Builder& builder, llvm::StringRef name, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> operands);

/// Empty if the value is no operation.
llvm::StringRef operation_name(const llvm::Value* value);

/// For a scalar floating type.
Format format_of(const llvm::Type* type);

/// Makes an operation of all floating-point arithmetic: instructions, intrinsics, calls to C's
/// maths library, and `ulpbench_op`.
void lower_to_operations(llvm::Module& module);

} // namespace ulpbench::engine
