#include "core/engine/lower/operations.h"

#include "core/engine/arithmetic/functions.h"
#include "core/engine/lower/editing.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace ulpbench::engine {
namespace {

using llvm::Value;
using Operands = llvm::SmallVector<Value*, 4>;

constexpr llvm::StringLiteral operation_prefix = "ulpbench.op ";

/// Applies `scalar(type, operands)` to each lane, if the result is a vector.
template <class Scalar>
Value* by_lanes(Builder& builder, llvm::Type* result, const Operands& operands,
                const Scalar& scalar) {
    const auto* const vector = llvm::dyn_cast<llvm::FixedVectorType>(result);
    if (vector == nullptr) {
        return scalar(result, operands);
    }
    Value* whole = llvm::PoisonValue::get(result);
    for (unsigned lane = 0; lane < vector->getNumElements(); ++lane) {
        Operands parts = operands;
        for (Value*& part : parts) {
            part = part->getType()->isVectorTy() ? builder.CreateExtractElement(part, lane) : part;
        }
        whole = builder.CreateInsertElement(whole, scalar(result->getScalarType(), parts), lane);
    }
    return whole;
}

llvm::StringRef name_of_instruction(const llvm::Instruction& instruction) {
    using Op = llvm::Instruction;
    static const std::map<unsigned, llvm::StringRef> names{
        {Op::FAdd, "add"},           {Op::FSub, "sub"},
        {Op::FMul, "mul"},           {Op::FDiv, "div"},
        {Op::FRem, "fmod"},          {Op::FNeg, "neg"},
        {Op::FPExt, "convert"},      {Op::FPTrunc, "convert"},
        {Op::SIToFP, "from_signed"}, {Op::UIToFP, "from_unsigned"},
        {Op::FPToSI, "to_signed"},   {Op::FPToUI, "to_unsigned"},
        {Op::FCmp, "compare"}};
    const auto found = names.find(instruction.getOpcode());
    return found == names.end() ? "" : found->second;
}

/// Of an intrinsic or a function of C's library; empty if it is no operation.
llvm::StringRef name_of_function(const llvm::Function& function) {
    llvm::StringRef name = function.isIntrinsic()
                               ? llvm::Intrinsic::getBaseName(function.getIntrinsicID()).substr(5)
                               : function.getName();
    for (const llvm::StringRef suffix : {"", "f", "l", "q", "f128", "f64", "f32"}) {
        if (!name.ends_with(suffix)) {
            continue;
        }
        const llvm::StringRef stem =
            llvm::StringSwitch<llvm::StringRef>(name.drop_back(suffix.size()))
                .Case("fmuladd", "mul_add")
                .Case("minnum", "fmin")
                .Case("maxnum", "fmax")
                .Case("powi", "pow")
                .Case("canonicalize", "convert")
                .Case("fptosi.sat", "to_signed")
                .Case("fptoui.sat", "to_unsigned")
                .Cases("nearbyint", "roundeven", "rint")
                .Cases("scalbn", "scalbln", "ldexp")
                .Case("nexttoward", "nextafter")
                .Default(name.drop_back(suffix.size()));
        const MathFunction* const known = find_function(stem);
        if ((known != nullptr && known->in_c_library) ||
            llvm::is_contained({"nextafter", "lround", "llround", "lrint", "llrint"}, stem) ||
            (function.isIntrinsic() && stem != name) ||
            (function.isIntrinsic() && llvm::is_contained({"is.fpclass", "frexp"}, stem))) {
            return stem;
        }
    }
    return "";
}

Value* emit_comparison(Builder& builder, llvm::CmpInst::Predicate predicate, Value* left,
                       Value* right) {
    return emit_operation(builder, "compare", builder.getInt1Ty(),
                          {left, right, builder.getInt32(predicate)});
}

/// By comparisons, so that a value past its type's range is still finite when it is wide.
Value* emit_class_test(Builder& builder, Value* value, unsigned classes) {
    using llvm::APFloat;
    using llvm::CmpInst;
    llvm::Type* const type = value->getType();
    const auto is = [&](Value* left, CmpInst::Predicate predicate, const APFloat& right) {
        return emit_comparison(builder, predicate, left, llvm::ConstantFP::get(type, right));
    };
    const llvm::fltSemantics& semantics = type->getFltSemantics();
    const APFloat zero = APFloat::getZero(semantics);
    Value* const size = emit_operation(builder, "fabs", type, {value});
    Value* const sign =
        emit_operation(builder, "copysign", type, {llvm::ConstantFP::get(type, 1), value});
    Value* const negative = is(sign, CmpInst::FCMP_OLT, zero);
    const auto wanted = [&](unsigned if_negative, unsigned if_positive) {
        return builder.CreateSelect(negative, builder.getInt1((classes & if_negative) != 0),
                                    builder.getInt1((classes & if_positive) != 0));
    };
    Value* result = wanted(llvm::fcNegNormal, llvm::fcPosNormal);
    result =
        builder.CreateSelect(is(size, CmpInst::FCMP_OLT, APFloat::getSmallestNormalized(semantics)),
                             wanted(llvm::fcNegSubnormal, llvm::fcPosSubnormal), result);
    result = builder.CreateSelect(is(size, CmpInst::FCMP_OEQ, zero),
                                  wanted(llvm::fcNegZero, llvm::fcPosZero), result);
    result = builder.CreateSelect(is(size, CmpInst::FCMP_OEQ, APFloat::getInf(semantics)),
                                  wanted(llvm::fcNegInf, llvm::fcPosInf), result);
    return builder.CreateSelect(is(size, CmpInst::FCMP_UNO, zero),
                                wanted(llvm::fcQNan, llvm::fcQNan), result);
}

/// Some names stand for several operations.
Value* emit_scalar(Builder& builder, llvm::StringRef name, llvm::Type* result,
                   const Operands& operands) {
    if (name == "is.fpclass") {
        return emit_class_test(builder, operands[0],
                               llvm::cast<llvm::ConstantInt>(operands[1])->getZExtValue());
    }
    if (name == "frexp") {
        Value* pair = llvm::PoisonValue::get(result);
        for (const unsigned part : {0, 1}) {
            Value* const value =
                emit_operation(builder, part == 0 ? "frexp_fraction" : "frexp_exponent",
                               result->getStructElementType(part), operands);
            pair = builder.CreateInsertValue(pair, value, part);
        }
        return pair;
    }
    if (llvm::is_contained({"lround", "llround", "lrint", "llrint"}, name)) {
        Value* const whole =
            emit_operation(builder, name.ltrim('l'), operands[0]->getType(), operands);
        return emit_operation(builder, "to_signed", result, {whole});
    }
    return emit_operation(builder, name, result, operands);
}

void lower(llvm::Instruction& instruction) {
    llvm::StringRef name = name_of_instruction(instruction);
    Operands operands(instruction.operands());
    Builder builder(&instruction);
    if (auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
        const llvm::Function* const callee = call->getCalledFunction();
        operands.assign(call->arg_begin(), call->arg_end());
        if (callee == nullptr || !callee->isDeclaration()) {
            return;
        }
        if (callee->getName().starts_with("_Z11ulpbench_opI") &&
            llvm::getConstantStringInfo(operands[0], name)) {
            operands.erase(operands.begin());
        } else if (holds_floats(callee->getFunctionType())) {
            name = name_of_function(*callee);
        }
    } else if (const auto* comparison = llvm::dyn_cast<llvm::FCmpInst>(&instruction)) {
        operands.push_back(builder.getInt32(comparison->getPredicate()));
    }
    if (!name.empty()) {
        replace(instruction, by_lanes(builder, instruction.getType(), operands,
                                      [&](llvm::Type* result, const Operands& parts) {
                                          return emit_scalar(builder, name, result, parts);
                                      }));
    }
}

} // namespace

Value* emit_operation(Builder& builder, llvm::StringRef name, llvm::Type* result,
                      llvm::ArrayRef<Value*> operands) {
    std::string symbol;
    llvm::raw_string_ostream stream(symbol);
    stream << operation_prefix << name << ' ' << *result;
    for (const Value* operand : operands) {
        stream << ' ' << *operand->getType();
    }
    return as_pure(emit_call(builder, symbol, result, operands));
}

llvm::StringRef operation_name(const Value* value) {
    const auto* const call = llvm::dyn_cast<llvm::CallInst>(value);
    llvm::StringRef symbol = call != nullptr ? call->getCalledOperand()->getName() : "";
    return symbol.consume_front(operation_prefix) ? symbol.split(' ').first : "";
}

Format format_of(const llvm::Type* type) {
    return type->isBFloatTy()     ? Format::bf16
           : type->isHalfTy()     ? Format::f16
           : type->isFloatTy()    ? Format::f32
           : type->isDoubleTy()   ? Format::f64
           : type->isX86_FP80Ty() ? Format::f80
                                  : Format::f128;
}

void lower_to_operations(llvm::Module& module) {
    for (llvm::Instruction* instruction : instructions_of(module)) {
        lower(*instruction);
    }
}

} // namespace ulpbench::engine
