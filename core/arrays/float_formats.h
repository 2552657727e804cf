// The floating-point formats that kernels compute in, and their conversion to and from binary128.
#pragma once

#include "core/arrays/types.h"

#include <bit>
#include <cstring>

namespace ulpbench {

/// `tf32` is only a precision: its values lie in an f32.
enum class Format { e4m3, e5m2, bf16, f16, tf32, f32, f64, f80, f128 };
enum class Rounding { nearest_even, nearest_away, towards_zero, up, down };

__extension__ using Bits = unsigned __int128;

struct FormatLayout {
    int exponent_bits;
    int fraction_bits; ///< Without the leading one.
    std::size_t bytes;
};

constexpr FormatLayout layout_of(Format format) {
    constexpr std::array<FormatLayout, 9> layouts{{{4, 3, 1},
                                                   {5, 2, 1},
                                                   {8, 7, 2},
                                                   {5, 10, 2},
                                                   {8, 10, 4},
                                                   {8, 23, 4},
                                                   {11, 52, 8},
                                                   {15, 63, 10},
                                                   {15, 112, 16}}};
    return layouts[static_cast<std::size_t>(format)];
}

/// Calls `visit` with the format as a compile-time constant.
template <class Visit>
auto with_format(Format format, const Visit& visit) {
    using enum Format;
    // clang-format off
    switch (format) {
    case e4m3: return visit(std::integral_constant<Format, e4m3>());
    case e5m2: return visit(std::integral_constant<Format, e5m2>());
    case bf16: return visit(std::integral_constant<Format, bf16>());
    case f16: return visit(std::integral_constant<Format, f16>());
    case tf32: return visit(std::integral_constant<Format, tf32>());
    case f32: return visit(std::integral_constant<Format, f32>());
    case f64: return visit(std::integral_constant<Format, f64>());
    case f80: return visit(std::integral_constant<Format, f80>());
    default: return visit(std::integral_constant<Format, f128>());
    }
    // clang-format on
}

namespace binary128 {
constexpr int fraction_bits = 112;
constexpr int bias = 16383;
constexpr Bits one = 1;
constexpr Bits sign = one << 127;
constexpr Bits infinity = Bits{0x7FFF} << fraction_bits;
} // namespace binary128

/// A plain cast goes through memory, and stalls on reading two stores as one.
inline Wide wide_from_bits(Bits bits) {
    using Halves [[gnu::vector_size(16)]] = std::uint64_t;
    return std::bit_cast<Wide>(
        Halves{static_cast<std::uint64_t>(bits), static_cast<std::uint64_t>(bits >> 64)});
}

template <Format format>
constexpr Bits sign_bit = Bits{1} << (8 * layout_of(format).bytes - 1);

/// Exact. A NaN keeps its payload and stays signalling, since any bits may travel as a float.
template <Format format>
Wide extended(Bits bits) {
    if constexpr (format == Format::f128) {
        return std::bit_cast<Wide>(bits);
    } else if constexpr (format == Format::f80) {
        long double value = 0;
        std::memcpy(&value, &bits, layout_of(format).bytes);
        return value;
    } else if constexpr (format == Format::tf32) {
        return extended<Format::f32>(bits);
    } else {
        constexpr FormatLayout layout = layout_of(format);
        constexpr std::uint64_t top = (1U << layout.exponent_bits) - 1;
        constexpr std::uint64_t fraction_mask = (std::uint64_t{1} << layout.fraction_bits) - 1;
        const auto low = static_cast<std::uint64_t>(bits);
        std::uint64_t fraction = low & fraction_mask;
        std::int64_t exponent = low >> layout.fraction_bits & top;
        const Bits sign = (bits & sign_bit<format>) != 0 ? binary128::sign : 0;
        // E4M3 has no infinity, and uses its top exponent for numbers.
        if (exponent == top && (format != Format::e4m3 || fraction == fraction_mask)) {
            exponent = 0x7FFF;
        } else if (exponent == 0 && fraction == 0) {
            return std::bit_cast<Wide>(sign);
        } else {
            if (exponent == 0) {
                const int shift = std::countl_zero(fraction) - (63 - layout.fraction_bits);
                fraction = fraction << shift & fraction_mask;
                exponent = 1 - shift;
            }
            exponent += binary128::bias - static_cast<int>(top / 2);
        }
        return wide_from_bits(sign | static_cast<Bits>(exponent) << binary128::fraction_bits |
                              Bits{fraction} << (binary128::fraction_bits - layout.fraction_bits));
    }
}

/// Whether a magnitude goes up to its next value. `rest` is what was cut off, from the top bit on.
constexpr bool rounds_outwards(Rounding rounding, bool negative, bool odd, Bits rest) {
    switch (rounding) {
    case Rounding::nearest_even:
        return rest > binary128::sign || (rest == binary128::sign && odd);
    case Rounding::nearest_away:
        return rest >= binary128::sign;
    case Rounding::towards_zero:
        return false;
    default:
        return rest != 0 && negative == (rounding == Rounding::down);
    }
}

/// With `saturate`, infinity and all that is too large become the largest finite value.
template <Format format>
Bits rounded(Wide value, Rounding rounding = Rounding::nearest_even,
             bool saturate = layout_of(format).bytes == 1) {
    const auto bits = std::bit_cast<Bits>(value);
    if constexpr (format == Format::f128) {
        return bits;
    } else if constexpr (format == Format::f80) {
        const auto narrow = static_cast<long double>(value);
        Bits result = 0;
        std::memcpy(&result, &narrow, layout_of(format).bytes);
        return result;
    } else {
        constexpr FormatLayout layout = layout_of(format);
        constexpr int top = (1 << layout.exponent_bits) - 1;
        constexpr int cut = binary128::fraction_bits - layout.fraction_bits;
        constexpr int padding = format == Format::tf32 ? 13 : 0;
        constexpr std::uint64_t hidden = std::uint64_t{1} << layout.fraction_bits;
        constexpr std::uint64_t too_large = format == Format::e4m3 ? 0x7F : top * hidden;
        const bool negative = bits >= binary128::sign;
        const Bits magnitude = bits & ~binary128::sign;
        const auto finish = [&](std::uint64_t result) {
            return (negative ? sign_bit<format> : 0) | result << padding;
        };
        if (magnitude > binary128::infinity) {
            const std::uint64_t payload = static_cast<std::uint64_t>(magnitude >> cut) % hidden;
            return finish(too_large | (payload != 0 ? payload : hidden / 2));
        }
        const int exponent =
            static_cast<int>(magnitude >> binary128::fraction_bits) - binary128::bias + top / 2;
        const Bits leading = binary128::one << binary128::fraction_bits;
        const Bits significand = magnitude % leading | leading;
        std::uint64_t result = too_large;
        Bits rest = 0;
        if (exponent > 0 && exponent <= top) {
            result = (exponent - 1) * hidden + static_cast<std::uint64_t>(significand >> cut);
            rest = significand << (128 - cut);
        } else if (exponent <= 0) {
            const int shift = std::min(cut + 1 - exponent, 127);
            result = static_cast<std::uint64_t>(significand >> shift);
            rest = magnitude == 0 ? 0 : significand << (128 - shift);
        }
        result += rounds_outwards(rounding, negative, result % 2 != 0, rest) ? 1 : 0;
        if (result >= too_large) {
            const bool stays_finite =
                saturate || (magnitude != binary128::infinity &&
                             !rounds_outwards(rounding, negative, true, ~Bits{0}));
            result = too_large - (stays_finite ? 1 : 0);
        }
        return finish(result);
    }
}

} // namespace ulpbench
