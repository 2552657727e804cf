// Emits double-double arithmetic, on vectors of any length. Each operation is right to 2^-100.
#pragma once

#include "core/engine/arithmetic/evaluate.h"

namespace ulpbench::engine {

/// A value in each lane. A float is the sum of both parts; anything else has only the first.
struct Pair {
    llvm::Value* high = nullptr;
    llvm::Value* low = nullptr;
};

/// The nearest pair of doubles.
std::array<double, 2> split_in_two(Wide value);

bool has_pair_form(const Operation& operation);

class PairMath {
public:
    PairMath(Builder& builder, unsigned lanes);

    Pair constant(Wide value) const;
    Pair evaluate(const Operation& operation, llvm::ArrayRef<Pair> operands);

    /// The lanes for which an operation since the last call needs binary128: a value was outside
    /// the range of full precision, or a decision was too close to call.
    llvm::Value* take_doubt();

private:
    llvm::Value* number(double value) const { return llvm::ConstantFP::get(doubles_, value); }
    llvm::Value* size_of(llvm::Value* value);
    llvm::Value* fused(llvm::Value* x, llvm::Value* y, llvm::Value* z);
    llvm::Value* is_tiny(llvm::Value* value);
    llvm::Value* is_not_zero(llvm::Value* value);
    void doubt(llvm::Value* lanes);
    Pair in_range(Pair result);

    Pair choose(llvm::Value* condition, Pair first, Pair second);
    Pair exact_sum(llvm::Value* x, llvm::Value* y);
    Pair exact_sum_of_ordered(llvm::Value* larger, llvm::Value* smaller);
    Pair negated(Pair x);
    Pair with_sign(Pair x, llvm::Value* sign);
    Pair sum(Pair x, Pair y);
    Pair product(Pair x, Pair y);
    Pair quotient(Pair x, Pair y);
    Pair root(Pair x);
    Pair floor(Pair x);
    Pair truncated(Pair x);
    Pair lesser(Pair x, Pair y);
    llvm::Value* compare(llvm::CmpInst::Predicate predicate, Pair x, Pair y);
    Pair from_integer(llvm::Value* value, bool is_signed);
    llvm::Value* to_integer(Pair x, llvm::Type* type, bool is_signed);

    Builder& builder_;
    llvm::VectorType* doubles_;
    llvm::Value* doubt_ = nullptr;
};

} // namespace ulpbench::engine
