#include "core/accuracy/tolerance.h"

#include "core/accuracy/compare.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {

int default_tolerance_exponent(ElementType type) {
    // With so few bits, any more than one ULP would let wrong results pass.
    if (size_of(type) == 1) {
        return 1 - float_format(type).bits;
    }
    constexpr std::array exponents{-4, -6, -13, -36, -36};
    return exponents.at(static_cast<std::size_t>(type));
}

double least_normal(ElementType type) {
    return is_floating(type) ? std::ldexp(1.0, float_format(type).min_exponent) : 0;
}

bool limits_only_digits(const Limits& limits) {
    return limits.min_digits && !limits.max_ulp && !limits.rtol && !limits.atol && !limits.outliers;
}

Tolerance::Tolerance(const Limits& limits, ElementType type, double mean_magnitude)
    : type_(type), is_default_(!limits.max_ulp && !limits.rtol && !limits.atol),
      max_ulp_(limits.max_ulp.value_or(HUGE_VAL)) {
    if (limits.rtol || limits.atol) {
        relative_ = limits.rtol.value_or(0);
        absolute_ = limits.atol.value_or(0);
    } else if (limits.max_ulp || limits_only_digits(limits)) {
        absolute_ = HUGE_VAL;
    } else if (is_floating(type)) {
        relative_ = std::ldexp(1.0, default_tolerance_exponent(type));
        floor_ = mean_magnitude;
        absolute_ = least_normal(type);
    }
}

ULPBENCH_VECTORISED bool Tolerance::allows_all(const Differences& differences) const {
    std::uint64_t failed = 0;
    for (std::size_t at = 0; at < difference_block; ++at) {
        failed += differences.error[at] <= allowed_error(differences.magnitude[at]) ? 0 : 1;
    }
    return differences.all_finite && differences.max_ulp <= max_ulp_ && failed == 0;
}

double Tolerance::allowed_ulp(Wide reference) const {
    const double error = allowed_error(std::abs(static_cast<double>(reference)));
    return std::min(max_ulp_, ulp_error(reference + error, reference, type_));
}

double Tolerance::excess(const Difference& difference) const {
    if (difference.pairing >= Pairing::new_nan) {
        return HUGE_VAL;
    }
    // A limit of 0 would make all failures equal, so they are ranked by their size.
    const auto ratio = [](double error, double limit) { return limit > 0 ? error / limit : error; };
    return std::max(ratio(difference.error, allowed_error(difference.magnitude)),
                    ratio(difference.ulp, max_ulp_));
}

std::string Tolerance::describe(const Difference& difference) const {
    if (difference.ulp > max_ulp_) {
        return fmt::format("max_ulp is {}", max_ulp_);
    }
    if (is_default_ && !is_floating(type_)) {
        return "integers must match exactly";
    }
    return fmt::format("{} {:.3g}",
                       is_default_ ? "the default limit allows" : "atol and rtol allow",
                       allowed_error(difference.magnitude));
}

} // namespace ulpbench
