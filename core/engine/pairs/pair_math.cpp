#include "core/engine/pairs/pair_math.h"

#include <cmath>

namespace ulpbench::engine {
namespace {

using llvm::Value;

// Below the first, a product's low part would underflow.
constexpr double least_full = 0x1p-900;
constexpr double largest_full = 0x1p1000;
/// Two values that are nearer than this, and not equal, may differ by rounding alone.
constexpr double too_close = 0x1p-90;

} // namespace

std::array<double, 2> split_in_two(Wide value) {
    const auto high = static_cast<double>(value);
    return {high, std::isfinite(high) && value != high ? static_cast<double>(value - high) : 0};
}

bool has_pair_form(const Operation& operation) {
    return llvm::is_contained({"constant",  "convert",     "to_tf32",     "neg",          "fabs",
                               "copysign",  "add",         "sub",         "mul",          "div",
                               "fma",       "mul_add",     "sqrt",        "rsqrt",        "fmin",
                               "fmax",      "floor",       "ceil",        "trunc",        "compare",
                               "to_signed", "to_unsigned", "from_signed", "from_unsigned"},
                              operation.name);
}

PairMath::PairMath(Builder& builder, unsigned lanes)
    : builder_(builder), doubles_(llvm::FixedVectorType::get(builder.getDoubleTy(), lanes)) {}

Pair PairMath::constant(Wide value) const {
    const auto [high, low] = split_in_two(value);
    return {number(high), number(low)};
}

Value* PairMath::size_of(Value* value) {
    return builder_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, value);
}

Value* PairMath::fused(Value* x, Value* y, Value* z) {
    return builder_.CreateIntrinsic(llvm::Intrinsic::fma, {doubles_}, {x, y, z});
}

Value* PairMath::is_tiny(Value* value) {
    return builder_.CreateFCmpOLT(size_of(value), number(least_full));
}

Value* PairMath::is_not_zero(Value* value) {
    return builder_.CreateFCmpUNE(value, number(0));
}

void PairMath::doubt(Value* lanes) {
    doubt_ = doubt_ != nullptr ? builder_.CreateOr(doubt_, lanes) : lanes;
}

Value* PairMath::take_doubt() {
    return std::exchange(doubt_, nullptr);
}

Pair PairMath::in_range(Pair result) {
    doubt(builder_.CreateFCmpUGE(size_of(result.high), number(largest_full)));
    return result;
}

Pair PairMath::choose(Value* condition, Pair first, Pair second) {
    return {builder_.CreateSelect(condition, first.high, second.high),
            builder_.CreateSelect(condition, first.low, second.low)};
}

Pair PairMath::exact_sum(Value* x, Value* y) {
    Value* const high = builder_.CreateFAdd(x, y);
    Value* const of_y = builder_.CreateFSub(high, x);
    Value* const of_x = builder_.CreateFSub(high, of_y);
    return {high, builder_.CreateFAdd(builder_.CreateFSub(x, of_x), builder_.CreateFSub(y, of_y))};
}

Pair PairMath::exact_sum_of_ordered(Value* larger, Value* smaller) {
    Value* const high = builder_.CreateFAdd(larger, smaller);
    return {high, builder_.CreateFSub(smaller, builder_.CreateFSub(high, larger))};
}

Pair PairMath::negated(Pair x) {
    return {builder_.CreateFNeg(x.high), builder_.CreateFNeg(x.low)};
}

Pair PairMath::with_sign(Pair x, Value* sign) {
    Value* const high = builder_.CreateCopySign(x.high, sign);
    return {high, builder_.CreateSelect(builder_.CreateFCmpOEQ(high, x.high), x.low,
                                        builder_.CreateFNeg(x.low))};
}

Pair PairMath::sum(Pair x, Pair y) {
    const Pair highs = exact_sum(x.high, y.high);
    const Pair lows = exact_sum(x.low, y.low);
    Pair result = exact_sum_of_ordered(highs.high, builder_.CreateFAdd(highs.low, lows.high));
    result = exact_sum_of_ordered(result.high, builder_.CreateFAdd(lows.low, result.low));
    // The error terms of two minus zeros are plus zeros.
    result.high = builder_.CreateSelect(builder_.CreateFCmpOEQ(result.high, highs.high), highs.high,
                                        result.high);
    return in_range(result);
}

Pair PairMath::product(Pair x, Pair y) {
    Value* const high = builder_.CreateFMul(x.high, y.high);
    Value* const cross =
        fused(x.low, y.high, fused(x.high, y.low, builder_.CreateFMul(x.low, y.low)));
    const Pair result = exact_sum_of_ordered(
        high, builder_.CreateFAdd(fused(x.high, y.high, builder_.CreateFNeg(high)), cross));
    doubt(builder_.CreateAnd({is_tiny(high), is_not_zero(x.high), is_not_zero(y.high)}));
    return in_range({builder_.CreateCopySign(result.high, high), result.low});
}

Pair PairMath::quotient(Pair x, Pair y) {
    Value* const high = builder_.CreateFDiv(x.high, y.high);
    Value* const minus = builder_.CreateFNeg(high);
    Value* const rest =
        fused(minus, y.low, builder_.CreateFAdd(fused(minus, y.high, x.high), x.low));
    const Pair result = exact_sum_of_ordered(high, builder_.CreateFDiv(rest, y.high));
    doubt(
        builder_.CreateAnd(builder_.CreateOr(is_tiny(high), is_tiny(x.high)), is_not_zero(x.high)));
    return in_range({builder_.CreateCopySign(result.high, high), result.low});
}

Pair PairMath::root(Pair x) {
    Value* const high = builder_.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, x.high);
    Value* const rest = builder_.CreateFAdd(fused(builder_.CreateFNeg(high), high, x.high), x.low);
    const Pair result =
        exact_sum_of_ordered(high, builder_.CreateFDiv(rest, builder_.CreateFAdd(high, high)));
    doubt(builder_.CreateAnd(is_tiny(x.high), is_not_zero(x.high)));
    return in_range(choose(is_not_zero(x.high), result, x));
}

Pair PairMath::floor(Pair x) {
    Value* const whole = builder_.CreateUnaryIntrinsic(llvm::Intrinsic::floor, x.high);
    Value* const low_decides =
        builder_.CreateAnd(builder_.CreateFCmpOEQ(whole, x.high), is_not_zero(x.low));
    doubt(builder_.CreateAnd(
        low_decides, builder_.CreateFCmpOLT(
                         size_of(x.low), builder_.CreateFMul(size_of(whole), number(too_close)))));
    return choose(low_decides,
                  exact_sum(whole, builder_.CreateUnaryIntrinsic(llvm::Intrinsic::floor, x.low)),
                  {whole, number(0)});
}

Pair PairMath::truncated(Pair x) {
    return with_sign(floor(with_sign(x, number(1))), x.high);
}

Value* PairMath::compare(llvm::CmpInst::Predicate predicate, Pair x, Pair y) {
    Value* const are_level = builder_.CreateFCmpOEQ(x.high, y.high);
    return builder_.CreateFCmp(predicate, builder_.CreateSelect(are_level, x.low, x.high),
                               builder_.CreateSelect(are_level, y.low, y.high));
}

/// Or the one that is no NaN. Minus zero is less than zero.
Pair PairMath::lesser(Pair x, Pair y) {
    Value* const is_negative =
        builder_.CreateFCmpOLT(builder_.CreateCopySign(number(1), x.high), number(0));
    return choose(
        builder_.CreateOr(
            {builder_.CreateFCmpUNO(y.high, y.high), compare(llvm::CmpInst::FCMP_OLT, x, y),
             builder_.CreateAnd(compare(llvm::CmpInst::FCMP_OEQ, x, y), is_negative)}),
        x, y);
}

Pair PairMath::from_integer(Value* value, bool is_signed) {
    const auto converted = [&](Value* part) {
        return is_signed ? builder_.CreateSIToFP(part, doubles_)
                         : builder_.CreateUIToFP(part, doubles_);
    };
    if (value->getType()->getScalarSizeInBits() <= 32) {
        return {converted(value), number(0)};
    }
    Value* const low_bits = builder_.CreateAnd(value, 0xffffffff);
    return exact_sum(converted(builder_.CreateXor(value, low_bits)), converted(low_bits));
}

Value* PairMath::to_integer(Pair x, llvm::Type* type, bool is_signed) {
    const Pair whole = truncated(x);
    doubt(is_not_zero(whole.low));
    return builder_.CreateIntrinsic(
        is_signed ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat,
        {llvm::VectorType::get(type, doubles_), doubles_}, {whole.high});
}

Pair PairMath::evaluate(const Operation& operation, llvm::ArrayRef<Pair> operands) {
    const llvm::StringRef name = operation.name;
    const Pair x = operands[0];
    const Pair y = operands.size() > 1 ? operands[1] : Pair();
    if (name == "add" || name == "sub") {
        return sum(x, name == "add" ? y : negated(y));
    }
    if (name == "mul" || name == "div") {
        return name == "mul" ? product(x, y) : quotient(x, y);
    }
    if (name == "fma" || name == "mul_add") {
        return sum(product(x, y), operands[2]);
    }
    if (name == "sqrt" || name == "rsqrt") {
        return name == "sqrt" ? root(x) : quotient(constant(1), root(x));
    }
    if (name == "fabs" || name == "copysign") {
        return with_sign(x, name == "fabs" ? number(1) : y.high);
    }
    if (name == "fmin" || name == "fmax") {
        return name == "fmin" ? lesser(x, y) : negated(lesser(negated(x), negated(y)));
    }
    if (name == "floor" || name == "ceil") {
        return name == "floor" ? floor(x) : negated(floor(negated(x)));
    }
    if (name == "trunc" || name == "neg") {
        return name == "trunc" ? truncated(x) : negated(x);
    }
    if (name == "from_signed" || name == "from_unsigned") {
        return from_integer(x.high, name == "from_signed");
    }
    if (name == "to_signed" || name == "to_unsigned") {
        return {to_integer(x, operation.call.getType(), name == "to_signed")};
    }
    if (name == "compare") {
        Value* const gap = builder_.CreateFAdd(builder_.CreateFSub(x.high, y.high),
                                               builder_.CreateFSub(x.low, y.low));
        doubt(builder_.CreateAnd(
            compare(llvm::CmpInst::FCMP_ONE, x, y),
            builder_.CreateFCmpOLT(size_of(gap),
                                   builder_.CreateFMul(size_of(x.high), number(too_close)))));
        const auto* const predicate =
            llvm::cast<llvm::ConstantInt>(operation.call.getArgOperand(2));
        return {compare(static_cast<llvm::CmpInst::Predicate>(predicate->getZExtValue()), x, y)};
    }
    return name == "constant" ? y : x;
}

} // namespace ulpbench::engine
