#include "core/accuracy/true_zeros.h"

#include <cmath>
#include <limits>

namespace ulpbench {
namespace {

constexpr double largest_double = std::numeric_limits<double>::max();

ULPBENCH_VECTORISED bool has_error_below(double magnitude, const Differences& block) {
    std::uint64_t count = 0;
    for (std::size_t at = 0; at < difference_block; ++at) {
        count += (block.magnitude[at] <= magnitude ? 1U : 0U) & (block.error[at] > 0 ? 1U : 0U);
    }
    return count > 0;
}

} // namespace

TrueZeros::TrueZeros(const Tolerance& tolerance, ElementType type, Magnitudes magnitudes,
                     bool has_noise, bool is_in_pairs)
    : least_normal_(least_normal(type)) {
    // Binary128 rounds by 2^-113 and double-double by about 2^-105, and many operations add up to
    // some thousand times that. Beside a huge element, ordinary ones would pass for noise, so the
    // scale has a ceiling.
    const double noise = (is_in_pairs ? 0x1p-92 : 0x1p-100) * std::min(magnitudes.largest, 0x1p30);
    if (!is_floating(type) || magnitudes.mean < least_normal_ ||
        !tolerance.allows({.error = 0x1p10 * noise, .ulp = largest_double})) {
        return;
    }
    ulp_ = std::ldexp(1.0, std::ilogb(magnitudes.mean) + 1 - float_format(type).bits);
    least_noise_ = 0x1p-130 * magnitudes.mean;
    most_noise_ = has_noise ? noise : 0;
}

bool TrueZeros::is_noise(const Difference& difference) const {
    const bool may_be_flushed = difference.value == 0 && difference.magnitude < least_normal_;
    return difference.magnitude >= least_noise_ && difference.magnitude <= most_noise_ &&
           10 * difference.error > difference.magnitude && !may_be_flushed;
}

void TrueZeros::settle(Differences& block) const {
    if (ulp_ == 0 || !has_error_below(most_noise_, block)) {
        return;
    }
    for (std::size_t at = 0; at < block.count; ++at) {
        const Difference difference = block[at];
        if (difference.pairing == Pairing::finite && difference.error > 0 &&
            (difference.magnitude == 0 || is_noise(difference))) {
            block.magnitude[at] = 0;
            block.error[at] = std::abs(difference.value);
            block.ulp[at] = std::min(block.error[at] / ulp_, largest_double);
        }
    }
    block.max_ulp = largest_of(block.ulp);
}

} // namespace ulpbench
