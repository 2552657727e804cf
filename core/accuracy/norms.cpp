#include "core/accuracy/norms.h"

#include <cmath>

namespace ulpbench {
namespace {

struct BlockNorms {
    double error_squares = 0;
    double reference_squares = 0;
    double max_abs = 0;
    double max_rel = 0;
};

ULPBENCH_VECTORISED BlockNorms norms_of(const Differences& block, double scale) {
    DoubleBlock errors;
    DoubleBlock relative;
    DoubleBlock error_squares;
    DoubleBlock reference_squares;
    for (std::size_t at = 0; at < difference_block; ++at) {
        // Only a pair that is not finite has an infinite error.
        const double error = block.error[at] < HUGE_VAL ? block.error[at] : 0;
        const double magnitude = block.magnitude[at];
        errors[at] = error;
        relative[at] = error / (magnitude > 0 ? magnitude : HUGE_VAL);
        error_squares[at] = (error * scale) * (error * scale);
        reference_squares[at] = (magnitude * scale) * (magnitude * scale);
    }
    return {sum_of(error_squares), sum_of(reference_squares), largest_of(errors),
            largest_of(relative)};
}

} // namespace

double most_digits(ElementType type) {
    const int bits =
        is_floating(type) ? float_format(type).bits : 8 * static_cast<int>(size_of(type));
    return bits * std::log10(2.0);
}

ErrorNorms::ErrorNorms(double largest_magnitude)
    : largest_magnitude_(largest_magnitude),
      scale_(std::ldexp(1.0, -std::clamp(std::ilogb(largest_magnitude), -1000, 1000))) {}

void ErrorNorms::add(std::size_t first, const Differences& differences) {
    has_finite_ = has_finite_ || differences.all_finite;
    for (std::size_t at = 0; !differences.all_finite && at < differences.count; ++at) {
        has_finite_ = has_finite_ || differences.pairing[at] == Pairing::finite;
        has_mismatch_ = has_mismatch_ || differences.pairing[at] >= Pairing::new_nan;
    }
    const BlockNorms block = norms_of(differences, scale_);
    max_abs_ = std::max(max_abs_, block.max_abs);
    max_rel_ = std::max(max_rel_, block.max_rel);
    Squares& chunk = squares_[first / scan_chunk];
    chunk.error += block.error_squares;
    chunk.reference += block.reference_squares;
}

void ErrorNorms::merge(const ErrorNorms& other) {
    max_abs_ = std::max(max_abs_, other.max_abs_);
    max_rel_ = std::max(max_rel_, other.max_rel_);
    has_finite_ = has_finite_ || other.has_finite_;
    has_mismatch_ = has_mismatch_ || other.has_mismatch_;
    squares_.insert(other.squares_.begin(), other.squares_.end());
}

double ErrorNorms::max_abs() const {
    return only_mismatches() ? HUGE_VAL : max_abs_;
}

double ErrorNorms::max_rel() const {
    return only_mismatches() ? HUGE_VAL : max_rel_;
}

double ErrorNorms::scaled() const {
    return max_abs() == 0 ? 0 : max_abs() / largest_magnitude_;
}

std::optional<double> ErrorNorms::digits(ElementType type) const {
    if (has_mismatch_ || (largest_magnitude_ == 0 && max_abs_ == 0)) {
        return std::nullopt;
    }
    Squares whole;
    for (const auto& [chunk, squares] : squares_) {
        whole.error += squares.error;
        whole.reference += squares.reference;
    }
    const double most = most_digits(type);
    if (whole.error == 0) {
        return most;
    }
    return std::clamp(std::log10(whole.reference / whole.error) / 2, 0.0, most);
}

} // namespace ulpbench
