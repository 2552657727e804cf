// What x86's SIMD instructions do to one lane of floats or doubles.
#pragma once

#include "../primitives.h"

/// `ulpbench_op`, rounded as an instruction's rounding control says.
#define ULPBENCH_X86_ROUNDED(Result, control, name, ...)                                           \
    (direction(control) == 0   ? ulpbench_op<Result>(name, __VA_ARGS__)                            \
     : direction(control) == 1 ? ulpbench_op<Result>(name ".rd", __VA_ARGS__)                      \
     : direction(control) == 2 ? ulpbench_op<Result>(name ".ru", __VA_ARGS__)                      \
                               : ulpbench_op<Result>(name ".rz", __VA_ARGS__))

namespace ulpbench::x86 {

constexpr int truncating = 3;
constexpr int current_rounding = 4;

/// 0 is to nearest, 1 down, 2 up and 3 towards zero. `set_control` keeps the current one at 0.
constexpr int direction(int control) {
    return (control & current_rounding) != 0 ? 0 : control & 3;
}

template <class T>
T magnitude(T value) {
    return __builtin_elementwise_abs(value);
}

template <class T>
bool is_infinite(T value) {
    return magnitude(value) == __builtin_inff();
}

template <class T>
bool is_subnormal(T value) {
    return value != 0 && magnitude(value) < (sizeof(T) == 4 ? 0x1p-126 : 0x1p-1022);
}

template <class T>
bool has_sign(T value) {
    if constexpr (__is_integral(T)) {
        return value < 0;
    } else {
        return __builtin_elementwise_copysign(T{1}, value) < 0;
    }
}

/// For instructions that always flush. That is an error like rounding, so the reference does not.
inline float without_subnormals(float value) {
    return !ulpbench_is_wide() && is_subnormal(value) ? __builtin_copysignf(0, value) : value;
}

#define ULPBENCH_X86_OPERATOR(function, name, symbol)                                              \
    template <class T>                                                                             \
    T function(T a, T b, int control) {                                                            \
        return direction(control) == 0 ? a symbol b                                                \
                                       : ULPBENCH_X86_ROUNDED(T, control, name, a, b);             \
    }

ULPBENCH_X86_OPERATOR(add, "add", +)
ULPBENCH_X86_OPERATOR(subtract, "sub", -)
ULPBENCH_X86_OPERATOR(multiply, "mul", *)
ULPBENCH_X86_OPERATOR(divide, "div", /)

#undef ULPBENCH_X86_OPERATOR

template <class T>
T multiply_add(T a, T b, T c, int control) {
    return ULPBENCH_X86_ROUNDED(T, control, "fma", a, b, c);
}

template <class T>
T square_root(T value, int control) {
    return ULPBENCH_X86_ROUNDED(T, control, "sqrt", value);
}

template <class T>
T reciprocal_root(T value) {
    return value == 0 ? 1 / value : ulpbench_op<T>("rsqrt", value);
}

inline float bf16_step(float sum, __bf16 a, __bf16 b) {
    return without_subnormals(__builtin_fmaf(without_subnormals(ulpbench_op<float>("convert", a)),
                                             without_subnormals(ulpbench_op<float>("convert", b)),
                                             without_subnormals(sum)));
}

template <class T>
T integral(T value, int control) {
    switch (direction(control)) {
    case 0:
        return ulpbench_op<T>("rint", value);
    case 1:
        return ulpbench_op<T>("floor", value);
    case 2:
        return ulpbench_op<T>("ceil", value);
    default:
        return ulpbench_op<T>("trunc", value);
    }
}

/// rndscale: keeps as many fraction bits as the high digit of `control` says.
template <class T>
T fixed_point(T value, int control) {
    const auto scale = static_cast<T>(1 << (control >> 4 & 15));
    const bool could_overflow = magnitude(value) >= 0x1p112;
    return could_overflow ? value : integral(value * scale, control) / scale;
}

/// reduce: what `fixed_point` drops.
template <class T>
T beyond_fixed_point(T value, int control) {
    return is_infinite(value) ? 0 : subtract(value, fixed_point(value, control), control);
}

/// scalef: times two to the whole part of `power`.
template <class T>
T scaled(T value, T power, int control) {
    if (is_infinite(power)) {
        const T factor = power > 0 ? power : 0;
        return value != value ? factor : value * factor;
    }
    if (power != power) {
        return power;
    }
    constexpr int beyond_any_range = 1 << 16;
    const T limited = magnitude(power) < beyond_any_range
                          ? ulpbench_op<T>("floor", power)
                          : __builtin_elementwise_copysign(T{beyond_any_range}, power);
    return ULPBENCH_X86_ROUNDED(T, control, "ldexp", value, static_cast<int>(limited));
}

template <class T>
T exponent(T value) {
    return ulpbench_op<T>("logb", value);
}

/// getmant: the low two bits of `control` choose [1, 2), [1/2, 2), [1/2, 1) or [3/4, 3/2). The next
/// one drops the sign, and the last makes a NaN of a negative number.
template <class T>
T significand(T value, int control) {
    if (value != value || ((control & 8) != 0 && value < 0)) {
        return __builtin_nanf("");
    }
    T size = 1;
    if (value != 0 && !is_infinite(value)) {
        const T half = magnitude(ulpbench_op<T>("frexp_fraction", value));
        const bool odd = ulpbench_op<int>("frexp_exponent", value) % 2 == 0;
        const int interval = control & 3;
        const bool halved =
            interval == 2 || (interval == 1 && odd) || (interval == 3 && half >= 0.75);
        size = halved ? half : 2 * half;
    }
    return (control & 4) != 0 ? size : __builtin_elementwise_copysign(size, value);
}

template <class T>
T minimum(T a, T b) {
    return a < b ? a : b;
}

template <class T>
T maximum(T a, T b) {
    return a > b ? a : b;
}

/// range: bit 0 of `control` asks for the larger, and bit 1 compares sizes. The next two take the
/// sign from `a`, leave it, clear it or set it. A quiet NaN loses to a number.
template <class T>
T ranged(T a, T b, int control) {
    const T left = (control & 2) != 0 ? magnitude(a) : a;
    const T right = (control & 2) != 0 ? magnitude(b) : b;
    const bool less = left == right ? has_sign(a) : left < right;
    const T chosen = b != b ? a : (a != a || less == ((control & 1) != 0) ? b : a);
    const int sign = control >> 2 & 3;
    return sign == 1
               ? chosen
               : __builtin_elementwise_copysign(chosen, sign == 0 ? a : T(sign == 2 ? 1 : -1));
}

/// The low two bits of a predicate are ==, <, <= and never. The next negates, and with the one
/// after it decides for a NaN. The last only says whether a NaN signals.
template <class T>
bool holds(T a, T b, int predicate) {
    const int relation = predicate & 3;
    const bool plain = a != a || b != b ? (relation == 3) != ((predicate & 8) != 0)
                       : relation == 0  ? a == b
                       : relation == 1  ? a < b
                                        : relation == 2 && a <= b;
    return plain != ((predicate & 4) != 0);
}

template <class T>
T all_ones_if(T a, T b, int predicate) {
    if constexpr (sizeof(T) == 4) {
        return bits_as<T>(holds(a, b, predicate) ? -1 : 0);
    } else {
        return bits_as<T>(holds(a, b, predicate) ? -1L : 0L);
    }
}

/// fpclass. Every NaN counts as quiet, as it is after any arithmetic.
template <class T>
bool is_in_class(T value, int classes) {
    const int sign = has_sign(value) ? 1 : 0;
    if (value != value || value == 0 || is_infinite(value)) {
        return (classes >> (value != value ? 0 : (value == 0 ? 1 : 3) + sign) & 1) != 0;
    }
    return (classes & ((is_subnormal(value) ? 32 : 0) | sign << 6)) != 0;
}

/// A NaN, and a number that does not fit, give the least integer.
template <class Integer, class T>
Integer to_signed(T value, int control) {
    constexpr T limit = sizeof(Integer) == 4 ? 0x1p31 : 0x1p63;
    const T whole = integral(value, control);
    return whole >= -limit && whole < limit ? static_cast<Integer>(whole)
                                            : Integer{1} << (8 * sizeof(Integer) - 1);
}

/// A NaN, and a number that does not fit, give all ones.
template <class Integer, class T>
Integer to_unsigned(T value, int control) {
    constexpr T limit = sizeof(Integer) == 4 ? 0x1p32 : 0x1p64;
    const T whole = integral(value, control);
    return whole >= 0 && whole < limit ? static_cast<__make_unsigned(Integer)>(whole) : -1;
}

template <class T, class Integer>
T from_signed(Integer value, int control) {
    return ULPBENCH_X86_ROUNDED(T, control, "from_signed", value);
}

template <class T, class Integer>
T from_unsigned(Integer value, int control) {
    return ULPBENCH_X86_ROUNDED(T, control, "from_unsigned",
                                static_cast<__make_unsigned(Integer)>(value));
}

template <class To, class From>
To converted(From value, int control) {
    return ULPBENCH_X86_ROUNDED(To, control, "convert", value);
}

inline short to_half(float value, int control) {
    return bits_as<short>(converted<_Float16>(value, control));
}

inline float from_half(short bits) {
    return bits_as<_Float16>(bits);
}

inline __bf16 to_bf16(float value) {
    return ulpbench_op<__bf16>("convert", without_subnormals(value));
}

} // namespace ulpbench::x86
