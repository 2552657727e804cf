// The C++ type behind each element type, for code that loops over elements.
#pragma once

#include "core/arrays/types.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace ulpbench {

/// A 16-bit float, for storage only.
template <ElementType type>
struct ShortFloat {
    static constexpr FloatFormat format = float_format(type);
    static constexpr int fraction_bits = format.bits - 1;
    static constexpr int sign = 0x8000;
    static constexpr int infinity = (2 * format.max_exponent + 1) << fraction_bits;

    std::uint16_t bits = 0;

    ShortFloat() = default;

    explicit ShortFloat(double value) {
        int magnitude = infinity;
        if (std::isnan(value)) {
            magnitude |= 1 << (fraction_bits - 1);
        } else if (std::isfinite(value)) {
            const int exponent = std::max(std::ilogb(value), format.min_exponent);
            const double units = std::rint(std::ldexp(std::abs(value), fraction_bits - exponent));
            // The hidden bit, and a carry from rounding, each add one to the exponent field.
            const int field = (exponent - format.min_exponent) << fraction_bits;
            magnitude = std::min(field + static_cast<int>(units), infinity);
        }
        bits = static_cast<std::uint16_t>(magnitude | (std::signbit(value) ? sign : 0));
    }

    explicit operator double() const {
        const int magnitude = bits & ~sign;
        double value = std::numeric_limits<double>::quiet_NaN();
        if (magnitude == infinity) {
            value = std::numeric_limits<double>::infinity();
        } else if (magnitude < infinity) {
            const int field = std::max((magnitude >> fraction_bits) - 1, 0);
            const int power = field + format.min_exponent - fraction_bits;
            const auto unit = std::bit_cast<double>(static_cast<std::uint64_t>(power + 1023) << 52);
            value = (magnitude - (field << fraction_bits)) * unit;
        }
        return (bits & sign) != 0 ? -value : value;
    }
};

using Half = ShortFloat<ElementType::f16>;
using BrainFloat = ShortFloat<ElementType::bf16>;

/// An 8-bit float, for storage only. A finite value that is too large becomes the largest, as in
/// CUDA's conversions. Infinity becomes NaN in E4M3, which has none.
template <ElementType type>
struct ByteFloat {
    std::uint8_t bits = 0;

    ByteFloat() = default;
    explicit ByteFloat(double value);
    explicit operator double() const;
};

extern template struct ByteFloat<ElementType::f8e4m3>;
extern template struct ByteFloat<ElementType::f8e5m2>;

/// A float is rounded to nearest. An integer is cut towards 0 and clamped, and NaN becomes 0.
template <class To, class From>
To convert_element(From value) {
    if constexpr (std::is_same_v<To, From>) {
        return value;
    } else if constexpr (std::is_class_v<From>) {
        return convert_element<To>(static_cast<double>(value));
    } else if constexpr (std::is_class_v<To>) {
        return To(static_cast<double>(value));
    } else if constexpr (std::is_integral_v<To>) {
        using Range = std::numeric_limits<To>;
        const auto exact = static_cast<long double>(value);
        return std::isnan(exact)
                   ? To{}
                   : static_cast<To>(std::clamp<long double>(exact, Range::min(), Range::max()));
    } else {
        return static_cast<To>(value);
    }
}

/// Calls `action` with a zero of the C++ type that stands for `type`.
template <class Action>
decltype(auto) with_native_type(ElementType type, Action&& action) {
    // clang-format off
    switch (type) {
    case ElementType::bf16: return action(BrainFloat{});
    case ElementType::f16: return action(Half{});
    case ElementType::f32: return action(float{});
    case ElementType::f64: return action(double{});
    case ElementType::f128: return action(Wide{});
    case ElementType::i8: return action(std::int8_t{});
    case ElementType::i16: return action(std::int16_t{});
    case ElementType::i32: return action(std::int32_t{});
    case ElementType::i64: return action(std::int64_t{});
    case ElementType::u8: return action(std::uint8_t{});
    case ElementType::u16: return action(std::uint16_t{});
    case ElementType::u32: return action(std::uint32_t{});
    case ElementType::f8e4m3: return action(ByteFloat<ElementType::f8e4m3>{});
    case ElementType::f8e5m2: return action(ByteFloat<ElementType::f8e5m2>{});
    default: return action(std::uint64_t{});
    }
    // clang-format on
}

} // namespace ulpbench
