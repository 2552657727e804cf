#include "core/accuracy/norms.h"

#include <cmath>

namespace ulpbench {

ErrorNorms::ErrorNorms(double largest_magnitude)
    : largest_magnitude_(largest_magnitude),
      scale_(std::ldexp(1.0, -std::clamp(std::ilogb(largest_magnitude), -1000, 1000))) {}

void ErrorNorms::add(std::size_t first, std::span<const Difference> differences) {
    Squares block;
    double max_abs = max_abs_;
    double max_rel = max_rel_;
    bool has_finite = has_finite_;
    for (const Difference& difference : differences) {
        if (difference.pairing != Pairing::finite) [[unlikely]] {
            has_mismatch_ = has_mismatch_ || difference.pairing >= Pairing::new_nan;
            continue;
        }
        const double error = difference.error * scale_;
        const double reference = difference.magnitude * scale_;
        block.error += error * error;
        block.reference += reference * reference;
        has_finite = true;
        max_abs = std::max(max_abs, difference.error);
        if (difference.magnitude > 0) {
            max_rel = std::max(max_rel, difference.error / difference.magnitude);
        }
    }
    max_abs_ = max_abs;
    max_rel_ = max_rel;
    has_finite_ = has_finite;
    Squares& chunk = squares_[first / scan_chunk];
    chunk.error += block.error;
    chunk.reference += block.reference;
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

double ErrorNorms::digits(ElementType type) const {
    if (only_mismatches()) {
        return 0;
    }
    Squares whole;
    for (const auto& [chunk, squares] : squares_) {
        whole.error += squares.error;
        whole.reference += squares.reference;
    }
    const int bits =
        is_floating(type) ? float_format(type).bits : 8 * static_cast<int>(size_of(type));
    const double most = bits * std::log10(2.0);
    if (whole.error == 0) {
        return most;
    }
    return std::clamp(std::log10(whole.reference / whole.error) / 2, 0.0, most);
}

} // namespace ulpbench
