// Precisions and the types that array elements can have.
#pragma once

#include "core/base/names.h"

#include <cstdint>

namespace ulpbench {

/// The type of references: IEEE binary128. It holds every other element type exactly.
#ifdef __x86_64__
using Wide = __float128;
#else
using Wide = long double;
static_assert(__LDBL_MANT_DIG__ == 113);
#endif

/// `digits` significant decimal digits, or "nan", "inf" or "-inf".
std::string format_wide(Wide value, int digits = 32);

/// From narrow to wide.
enum class Precision { bf16, f16, f32, f64 };

constexpr auto names_of(Precision /*tag*/) {
    return name_table("bf16", "f16", "f32", "f64");
}

inline constexpr std::array all_precisions{Precision::bf16, Precision::f16, Precision::f32,
                                           Precision::f64};

/// New types go at the end: compiled kernels and caches know these by their positions.
enum class ElementType {
    bf16,
    f16,
    f32,
    f64,
    f128,
    i8,
    i16,
    i32,
    i64,
    u8,
    u16,
    u32,
    u64,
    f8e4m3,
    f8e5m2
};

constexpr auto names_of(ElementType /*tag*/) {
    return name_table("bf16", "f16", "f32", "f64", "f128", "i8", "i16", "i32", "i64", "u8", "u16",
                      "u32", "u64", "f8e4m3", "f8e5m2");
}

constexpr ElementType element_type(Precision precision) {
    return static_cast<ElementType>(precision);
}

constexpr bool is_floating(ElementType type) {
    return type <= ElementType::f128 || type >= ElementType::f8e4m3;
}

constexpr std::size_t size_of(ElementType type) {
    constexpr std::array<std::size_t, 15> sizes{2, 2, 4, 8, 16, 1, 2, 4, 8, 1, 2, 4, 8, 1, 1};
    return sizes.at(static_cast<std::size_t>(type));
}

struct FloatFormat {
    int bits;         ///< Of the significand, the hidden one included.
    int min_exponent; ///< The least normal number is 2 to this power.
    int max_exponent;
};

/// For floating types only.
constexpr FloatFormat float_format(ElementType type) {
    if (size_of(type) == 1) {
        return type == ElementType::f8e4m3 ? FloatFormat{4, -6, 8} : FloatFormat{3, -14, 15};
    }
    constexpr std::array<FloatFormat, 5> formats{
        {{8, -126, 127}, {11, -14, 15}, {24, -126, 127}, {53, -1022, 1023}, {113, -16382, 16383}}};
    return formats.at(static_cast<std::size_t>(type));
}

/// Whether an element of this type can take the value: any for a floating type, and a whole
/// number within range for an integer type.
bool can_hold(ElementType type, Wide value);

/// Writes one element. Floats are rounded to nearest; integers are cut towards 0 and clamped.
void store_element(ElementType type, Wide value, void* element);
Wide load_element(ElementType type, const void* element);

/// The value as an element of that type holds it.
Wide rounded_to(ElementType type, Wide value);

/// Enough decimal digits to tell any two values of the type apart.
int round_trip_digits(ElementType type);

} // namespace ulpbench
