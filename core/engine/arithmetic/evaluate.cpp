#include "core/engine/arithmetic/evaluate.h"

#include "core/base/error.h"
#include "core/engine/lower/constants.h"
#include "core/engine/lower/editing.h"
#include "core/engine/runtime/calls.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/Module.h>

#include <dlfcn.h>

namespace ulpbench::engine {
namespace {

using llvm::Value;

llvm::Type* wide_type(Builder& builder) {
    return llvm::Type::getFP128Ty(builder.getContext());
}

Value* emit_to_integer(Builder& builder, Value* value, llvm::Type* type, bool is_signed) {
    return builder.CreateIntrinsic(is_signed ? llvm::Intrinsic::fptosi_sat
                                             : llvm::Intrinsic::fptoui_sat,
                                   {type, value->getType()}, {value});
}

bool has_instructions(const llvm::Type* type) {
    return !type->is16bitFPTy();
}

/// In f64, for a costly function whose operands are all f32 or all f64. Null for any other.
Value* emit_library_call(Builder& builder, const Operation& operation,
                         llvm::ArrayRef<Value*> operands, llvm::Type* type) {
    const MathFunction* const function = find_function(operation.name);
    const auto has_the_type = [&](const Value* operand) { return operand->getType() == type; };
    if (function == nullptr || !function->in_c_library || function->cost < MathFunction().cost ||
        !(type->isFloatTy() || type->isDoubleTy()) || !llvm::all_of(operands, has_the_type)) {
        return nullptr;
    }
    const void* const address = dlsym(RTLD_DEFAULT, operation.name.str().c_str());
    if (address == nullptr) {
        return nullptr;
    }
    llvm::Type* const f64 = builder.getDoubleTy();
    std::vector<Value*> arguments;
    for (Value* const operand : operands) {
        arguments.push_back(builder.CreateFPCast(operand, f64));
    }
    return builder.CreateFPCast(as_pure(emit_call_at(builder, address, f64, arguments)), type);
}

Value* emit_as_written(Builder& builder, const Operation& operation, bool is_rough) {
    llvm::SmallVector<Value*, 4> operands(operation.call.args());
    llvm::Type* const type = operation.call.getType();
    if (operation.name == "constant") {
        return operands[0];
    }
    const bool is_uniform = llvm::all_of(operands, [&](const Value* operand) {
        return has_instructions(operand->getType()) &&
               (operand->getType() == operands[0]->getType() || operand->getType()->isIntegerTy());
    });
    if (is_uniform && has_instructions(type) && operation.rounding == Rounding::nearest_even &&
        (!operation.result || type == operands[0]->getType() || operands.size() == 1)) {
        if (Value* const native = emit_native(builder, operation, operands, type)) {
            return native;
        }
        if (Value* const rough =
                is_rough ? emit_library_call(builder, operation, operands, type) : nullptr) {
            return rough;
        }
    }
    for (unsigned index = 0; index < operands.size(); ++index) {
        if (const auto format = operation.operand_format(index)) {
            operands[index] = emit_extend(builder, operands[index], *format);
        }
    }
    Value* const result = emit_wide(builder, operation, operands, operation.rounding);
    if (!operation.result) {
        return result;
    }
    return emit_from_bits(
        builder,
        as_pure(emit_call(builder, calls_for(*operation.result).round_as, builder.getInt128Ty(),
                          {result, builder.getInt32(static_cast<int>(operation.rounding)),
                           builder.getInt32(operation.saturates ? 1 : 0)})),
        type);
}

} // namespace

Operation::Operation(llvm::CallInst& operation_call) : call(operation_call) {
    const auto [stem, mode] = operation_name(&call).split('.');
    name = stem;
    rounding = llvm::StringSwitch<Rounding>(mode)
                   .Case("rz", Rounding::towards_zero)
                   .Case("ru", Rounding::up)
                   .Case("rd", Rounding::down)
                   .Case("ra", Rounding::nearest_away)
                   .Default(Rounding::nearest_even);
    if (name.starts_with("to_e") || name == "to_tf32") {
        result = name == "to_tf32"       ? Format::tf32
                 : name.contains("e4m3") ? Format::e4m3
                                         : Format::e5m2;
        saturates = name == "to_e4m3" || name == "to_e5m2";
    } else if (call.getType()->isFloatingPointTy()) {
        result = format_of(call.getType());
    }
}

std::optional<Format> Operation::operand_format(unsigned index) const {
    if (name.starts_with("from_e")) {
        return name == "from_e4m3" ? Format::e4m3 : Format::e5m2;
    }
    const llvm::Type* const type = call.getArgOperand(index)->getType();
    return type->isFloatingPointTy() ? std::optional(format_of(type)) : std::nullopt;
}

Value* emit_bits(Builder& builder, Value* value) {
    return builder.CreateZExt(
        builder.CreateBitCast(value, builder.getIntNTy(value->getType()->getPrimitiveSizeInBits())),
        builder.getInt128Ty());
}

Value* emit_from_bits(Builder& builder, Value* bits, llvm::Type* type) {
    return builder.CreateBitCast(
        builder.CreateTrunc(bits, builder.getIntNTy(type->getPrimitiveSizeInBits())), type);
}

Value* emit_extend(Builder& builder, Value* value, Format format) {
    const auto* const constant = llvm::dyn_cast<llvm::ConstantFP>(value);
    if (format == Format::f128 || (constant != nullptr && !constant->isNaN())) {
        return builder.CreateFPExt(value, wide_type(builder));
    }
    return as_pure(emit_call(builder, calls_for(format).extend, wide_type(builder),
                             {emit_bits(builder, value)}));
}

Value* emit_round(Builder& builder, Value* wide, Format format, llvm::Type* type) {
    return emit_from_bits(
        builder,
        as_pure(emit_call(builder, calls_for(format).round, builder.getInt128Ty(), {wide})), type);
}

Value* emit_native(Builder& builder, const Operation& operation, llvm::ArrayRef<Value*> operands,
                   llvm::Type* result) {
    using Op = llvm::Instruction;
    namespace intrinsic = llvm::Intrinsic;
    const llvm::StringRef name = operation.name;
    Value* const first = operands[0];
    if (const auto opcode = llvm::StringSwitch<std::optional<Op::BinaryOps>>(name)
                                .Case("add", Op::FAdd)
                                .Case("sub", Op::FSub)
                                .Case("mul", Op::FMul)
                                .Case("div", Op::FDiv)
                                .Default(std::nullopt)) {
        return builder.CreateBinOp(*opcode, first, operands[1]);
    }
    if (name == "compare") {
        const auto predicate = llvm::cast<llvm::ConstantInt>(operands[2])->getZExtValue();
        return builder.CreateFCmp(static_cast<llvm::CmpInst::Predicate>(predicate), first,
                                  operands[1]);
    }
    if (name == "to_signed" || name == "to_unsigned") {
        return emit_to_integer(builder, first, result, name == "to_signed");
    }
    if (name == "from_signed" || name == "from_unsigned") {
        return builder.CreateCast(name == "from_signed" ? Op::SIToFP : Op::UIToFP, first, result);
    }
    if (name == "convert") {
        return builder.CreateFPCast(first, result);
    }
    if (first->getType() != result) {
        return nullptr;
    }
    if (name == "neg") {
        return builder.CreateFNeg(first);
    }
    if (name == "fma" || name == "mul_add") {
        // A second rounding at 113 bits does no harm, and the fused one takes ten times as long.
        return result->isFP128Ty()
                   ? builder.CreateFAdd(builder.CreateFMul(first, operands[1]), operands[2])
                   : builder.CreateIntrinsic(intrinsic::fma, {result}, operands);
    }
    const auto id = llvm::StringSwitch<intrinsic::ID>(name)
                        .Case("fabs", intrinsic::fabs)
                        .Case("copysign", intrinsic::copysign)
                        .Case("sqrt", result->isFP128Ty() ? 0U : intrinsic::ID{intrinsic::sqrt})
                        .Default(0);
    return id != 0 ? builder.CreateIntrinsic(id, {result}, operands) : nullptr;
}

Value* emit_wide(Builder& builder, const Operation& operation, llvm::ArrayRef<Value*> operands,
                 Rounding rounding) {
    llvm::Type* const wide = wide_type(builder);
    llvm::Type* const result = operation.result ? wide : operation.call.getType();
    const llvm::StringRef name = operation.name;
    if (name == "constant") {
        return operation.call.getArgOperand(1);
    }
    if (name.starts_with("to_e") || name.starts_with("from_e") || name == "to_tf32") {
        return operands[0];
    }
    if (name == "nextafter") {
        return as_pure(emit_call(builder, calls_for(*operation.result).next_after, wide, operands));
    }
    const MathFunction* const function = find_function(name == "mul_add" ? "fma" : name);
    const bool is_directed = rounding != Rounding::nearest_even && function != nullptr;
    if (Value* const native =
            is_directed ? nullptr : emit_native(builder, operation, operands, result)) {
        return native;
    }
    if (function == nullptr) {
        throw Error(ErrorCode::unsupported, "the engine has no operation " + name.str());
    }
    std::vector<Value*> arguments;
    if (is_directed) {
        arguments = {address_constant(builder, reinterpret_cast<const void*>(function->compute)),
                     builder.getInt32(static_cast<int>(rounding))};
    }
    for (std::size_t index = 0; index < 4; ++index) {
        Value* const operand =
            index < operands.size() ? operands[index] : llvm::PoisonValue::get(wide);
        arguments.push_back(operand->getType() == wide ? operand
                                                       : builder.CreateSIToFP(operand, wide));
    }
    Value* const value =
        as_pure(is_directed ? emit_call(builder, compute_directed, wide, arguments)
                            : emit_call(builder, function->compute, wide, arguments));
    return operation.result ? value : emit_to_integer(builder, value, result, true);
}

std::optional<Operation> as_operation(Value* value) {
    return operation_name(value).empty()
               ? std::nullopt
               : std::optional(Operation(*llvm::cast<llvm::CallInst>(value)));
}

std::vector<Operation> operations_of(llvm::Module& module) {
    std::vector<Operation> operations;
    for (llvm::Instruction* instruction : instructions_of(module)) {
        if (const auto operation = as_operation(instruction)) {
            operations.push_back(*operation);
        }
    }
    return operations;
}

void choose_written_arithmetic(llvm::Module& module, bool is_rough) {
    for (const Operation& operation : operations_of(module)) {
        Builder builder(&operation.call);
        replace(operation.call, emit_as_written(builder, operation, is_rough));
    }
}

} // namespace ulpbench::engine
