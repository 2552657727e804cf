#include "core/accuracy/differences.h"

#include "core/accuracy/compare.h"

#include <bit>
#include <cmath>
#include <limits>
#include <quadmath.h>

namespace ulpbench {
namespace {

using DoubleBlock = std::array<double, difference_block>;
using DoubleRange = std::numeric_limits<double>;

constexpr int double_bias = 1023;
constexpr int double_fraction_bits = 52;

constexpr std::uint64_t low_bits(int count) {
    return (std::uint64_t{1} << count) - 1;
}

double power_of_two(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + double_bias)
                                 << double_fraction_bits);
}

double saturated(Wide value) {
    return std::min(static_cast<double>(value), DoubleRange::max());
}

/// A number as the sum of two doubles of the same sign. `head` has its leading 53 bits.
struct HeadAndTail {
    double head = 0;
    double tail = 0;
};

/// The head is NaN where doubles cannot hold both parts.
HeadAndTail head_and_tail(const Wide& value) {
    static_assert(std::endian::native == std::endian::little);
    constexpr int least_exponent = -900;
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(value);
    const int exponent = static_cast<int>(high >> 48 & low_bits(15)) - 16383;
    if (exponent < least_exponent || exponent > double_bias) {
        return {(high << 1 | low) == 0 ? 0 : DoubleRange::quiet_NaN(), 0};
    }
    const std::uint64_t sign = high & ~low_bits(63);
    const auto leading = std::bit_cast<std::uint64_t>(power_of_two(exponent));
    const auto head =
        std::bit_cast<double>(sign | leading | (high & low_bits(48)) << 4 | low >> 60);
    const auto rest = static_cast<double>(static_cast<std::int64_t>(low & low_bits(60)));
    return {head, std::copysign(rest * power_of_two(exponent - 112), head)};
}

/// Calls `action(position, reference)` for `count` elements from `first` on.
template <class Action>
void for_each_reference(const Array& reference, std::size_t first, std::size_t count,
                        Action&& action) {
    if (reference.type() == ElementType::f128) {
        const auto wide = reference.as<Wide>().subspan(first, count);
        for (std::size_t at = 0; at < count; ++at) {
            action(at, head_and_tail(wide[at]));
        }
        return;
    }
    DoubleBlock heads;
    reference.read(first, std::span(heads).first(count));
    for (std::size_t at = 0; at < count; ++at) {
        action(at, HeadAndTail{heads[at], 0});
    }
}

Pairing pairing_of(Wide value, Wide reference, ElementType type) {
    if (isnanq(value) != 0) {
        return isnanq(reference) != 0 ? Pairing::alike : Pairing::new_nan;
    }
    if (finiteq(reference) == 0) {
        return value == reference ? Pairing::alike : Pairing::other_mismatch;
    }
    if (finiteq(value) != 0) {
        return Pairing::finite;
    }
    return rounded_to(type, reference) == value ? Pairing::out_of_range : Pairing::overflow;
}

/// The power of two that is one ULP at a finite reference.
int ulp_exponent(Wide reference, ElementType type) {
    if (!is_floating(type)) {
        return 0;
    }
    const FloatFormat format = float_format(type);
    int exponent = 0;
    const Wide fraction = fabsq(frexpq(reference, &exponent));
    exponent -= fraction * 2 == 1 ? 2 : 1;
    exponent = reference == 0 ? format.min_exponent : std::max(exponent, format.min_exponent);
    return exponent - format.bits + 1;
}

} // namespace

Difference exact_difference(Wide value, Wide reference, ElementType type) {
    Difference difference{.value = static_cast<double>(value),
                          .pairing = pairing_of(value, reference, type)};
    if (difference.pairing == Pairing::finite) {
        const Wide error = fabsq(value - reference);
        difference.magnitude = saturated(fabsq(reference));
        difference.error = saturated(error);
        difference.ulp = saturated(scalbnq(error, -ulp_exponent(reference, type)));
    } else if (difference.pairing >= Pairing::new_nan) {
        difference.error = DoubleRange::infinity();
        difference.ulp = DoubleRange::infinity();
    }
    return difference;
}

double ulp_error(Wide value, Wide reference, ElementType type) {
    return exact_difference(value, reference, type).ulp;
}

void read_differences(const Array& values, const Array& reference, std::size_t first,
                      std::span<Difference> differences) {
    const ElementType type = values.type();
    const bool floating = is_floating(type);
    const FloatFormat format = float_format(floating ? type : ElementType::f64);
    const double units_per_binade = power_of_two(format.bits - 1);
    // Below this no difference overflows, and no integer was rounded on its way into a double.
    const double safe = power_of_two(floating && is_floating(reference.type()) ? 1021 : 53);

    DoubleBlock block;
    values.read(first, std::span(block).first(differences.size()));
    for_each_reference(
        reference, first, differences.size(), [&](std::size_t at, HeadAndTail truth) {
            const double value = block[at];
            const double magnitude = std::abs(truth.head);
            if (!(magnitude < safe && std::abs(value) < safe)) [[unlikely]] {
                differences[at] =
                    exact_difference(values.at(first + at), reference.at(first + at), type);
                return;
            }
            const double error = std::abs((value - truth.head) - truth.tail);
            // One step down from a power of two lands in the binade below, and from nothing else.
            const auto below = std::bit_cast<std::int64_t>(magnitude) - (truth.tail == 0 ? 1 : 0);
            const int exponent = std::max(
                static_cast<int>(below >> double_fraction_bits) - double_bias, format.min_exponent);
            const double ulp =
                floating ? error * power_of_two(-exponent) * units_per_binade : error;
            differences[at] = {value, magnitude, error, std::min(ulp, DoubleRange::max())};
        });
}

void read_magnitudes(const Array& values, const Array& reference, std::size_t first,
                     std::span<double> magnitudes) {
    values.read(first, magnitudes);
    for_each_reference(reference, first, magnitudes.size(), [&](std::size_t at, HeadAndTail truth) {
        if (!std::isfinite(magnitudes[at])) [[unlikely]] {
            magnitudes[at] = -1;
        } else if (!std::isfinite(truth.head)) [[unlikely]] {
            const Wide exact = reference.at(first + at);
            magnitudes[at] = finiteq(exact) != 0 ? saturated(fabsq(exact)) : -1;
        } else {
            magnitudes[at] = std::abs(truth.head);
        }
    });
}

} // namespace ulpbench
