// PTX's floating-point arithmetic, on _Float16, __bf16, float and double.
#pragma once

#include "ptx_registers.h"
#include "short_fma.h"

/// `ulpbench_op`, rounded as `modes` says.
#define ULPBENCH_PTX_ROUNDED(Result, modes, name, ...)                                             \
    (((modes)&mode::rz) != 0   ? ulpbench_op<Result>(name ".rz", __VA_ARGS__)                      \
     : ((modes)&mode::rm) != 0 ? ulpbench_op<Result>(name ".rd", __VA_ARGS__)                      \
     : ((modes)&mode::rp) != 0 ? ulpbench_op<Result>(name ".ru", __VA_ARGS__)                      \
                               : ulpbench_op<Result>(name, __VA_ARGS__))

namespace ulpbench::ptx {

template <class T>
constexpr int fraction_bits = __is_same(T, __bf16) ? 7
                              : sizeof(T) == 2     ? 10
                              : sizeof(T) == 4     ? 23
                                                   : 52;

template <class T>
constexpr unsigned long sign_bit = 1UL << (bits_in<T> - 1);

template <class T>
constexpr unsigned long infinity_bits = sign_bit<T> - (1UL << fraction_bits<T>);

template <class T>
constexpr T from_bits(unsigned long bits) {
    return as<T>(bits);
}

/// The same number in a type that C++ can compare.
template <class T>
auto number(T value) {
    if constexpr (__is_same(T, __bf16)) {
        return ulpbench_op<float>("convert", value);
    } else if constexpr (__is_same(T, _Float16)) {
        return static_cast<float>(value);
    } else {
        return value;
    }
}

template <class T>
T exactly(float value) {
    if constexpr (__is_same(T, __bf16)) {
        return ulpbench_op<T>("convert", value);
    } else {
        return static_cast<T>(value);
    }
}

template <class T>
bool is_nan(T value) {
    return number(value) != number(value);
}

template <class T>
bool is_infinite(T value) {
    return __builtin_elementwise_abs(number(value)) == __builtin_inff();
}

template <class T>
bool is_subnormal(T value) {
    const auto size = __builtin_elementwise_abs(number(value));
    return size != 0 && size < number(from_bits<T>(1UL << fraction_bits<T>));
}

template <class T>
bool is_negative(T value) {
    return __builtin_elementwise_copysign(decltype(number(value)){1}, number(value)) < 0;
}

template <class T>
T canonical_nan() {
    return from_bits<T>(sign_bit<T> - 1);
}

/// Flushing is an error of the hardware like rounding, so the reference does without it.
template <Modes modes, class T>
T flushed(T value) {
    if constexpr ((modes & mode::ftz) != 0) {
        if (!ulpbench_is_wide() && (raw(value) & infinity_bits<T>) == 0) {
            return from_bits<T>(raw(value) & sign_bit<T>);
        }
    }
    return value;
}

/// What .ftz, .sat and .relu do to a result.
template <Modes modes, class T>
T finished(T value) {
    value = flushed<modes>(value);
    if constexpr ((modes & mode::sat) != 0) {
        return number(value) > 1 ? exactly<T>(1) : (number(value) > 0 ? value : exactly<T>(0));
    } else if constexpr ((modes & mode::relu) != 0) {
        return is_nan(value) ? canonical_nan<T>() : (number(value) > 0 ? value : exactly<T>(0));
    } else {
        return value;
    }
}

/// The processor has the operation itself, and the engine need not call a function for it.
template <Modes modes, class T>
constexpr bool is_plain = (modes & (mode::rz | mode::rm | mode::rp)) == 0 && !__is_same(T, __bf16);

#define ULPBENCH_PTX_OPERATOR(function, name, symbol)                                              \
    template <Modes modes, class T>                                                                \
    T function(T a, T b) {                                                                         \
        if constexpr (is_plain<modes, T>) {                                                        \
            return a symbol b;                                                                     \
        } else {                                                                                   \
            return ULPBENCH_PTX_ROUNDED(T, modes, name, a, b);                                     \
        }                                                                                          \
    }

ULPBENCH_PTX_OPERATOR(add, "add", +)
ULPBENCH_PTX_OPERATOR(subtract, "sub", -)
ULPBENCH_PTX_OPERATOR(multiply, "mul", *)
ULPBENCH_PTX_OPERATOR(divide, "div", /)

#undef ULPBENCH_PTX_OPERATOR

template <Modes modes, class T>
T multiply_add(T a, T b, T c) {
    if constexpr (sizeof(T) == 2) {
        return short_fma(a, b, c);
    } else if constexpr (is_plain<modes, T>) {
        return __builtin_elementwise_fma(a, b, c);
    } else {
        return ULPBENCH_PTX_ROUNDED(T, modes, "fma", a, b, c);
    }
}

template <Modes modes, class T>
T square_root(T value) {
    return ULPBENCH_PTX_ROUNDED(T, modes, "sqrt", value);
}

/// div.approx multiplies by the reciprocal of `b`, which it flushes to zero.
inline float quick_quotient(float a, float b) {
    const bool vanishes = !ulpbench_is_wide() && (raw(b) & ~sign_bit<float>) > raw(0x1p126F);
    return vanishes && !is_nan(b) ? a * __builtin_elementwise_copysign(0.0F, b) : a / b;
}

/// The f64 forms with .approx.ftz read and write only this much: 20 bits of the fraction.
inline double high_word(double value) {
    return ulpbench_is_wide() ? value : from_bits<double>(raw(value) & ~0UL << 32);
}

/// A NaN loses to a number unless `modes` has .NaN, and -0 is less than +0.
template <Modes modes, bool largest, class T>
T extreme(T a, T b) {
    if (is_nan(a) || is_nan(b)) {
        const bool spreads = (modes & mode::NaN) != 0 || (is_nan(a) && is_nan(b));
        return spreads ? canonical_nan<T>() : (is_nan(a) ? b : a);
    }
    const bool less = number(a) == number(b) ? is_negative(a) : number(a) < number(b);
    return less == largest ? b : a;
}

/// .xorsign.abs: the extreme of the sizes, with the sign of the product.
template <Modes modes, bool largest, class T>
T extreme_size(T a, T b) {
    const T size = extreme<modes, largest>(ulpbench_op<T>("fabs", a), ulpbench_op<T>("fabs", b));
    return is_negative(a) == is_negative(b) || is_nan(size) ? size : ulpbench_op<T>("neg", size);
}

} // namespace ulpbench::ptx
