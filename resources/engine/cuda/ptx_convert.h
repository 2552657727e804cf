// PTX's cvt.
#pragma once

#include "ptx_float.h"
#include "ptx_integer.h"

namespace ulpbench::ptx {

/// A float whose low 13 bits are zero.
enum class Tf32 : unsigned {};
enum class E4m3 : unsigned char {};
enum class E5m2 : unsigned char {};

template <Modes modes, class T>
T whole(T value) {
    if constexpr ((modes & mode::rni) != 0) {
        return ulpbench_op<T>("rint", value);
    } else if constexpr ((modes & mode::rzi) != 0) {
        return ulpbench_op<T>("trunc", value);
    } else if constexpr ((modes & mode::rmi) != 0) {
        return ulpbench_op<T>("floor", value);
    } else if constexpr ((modes & mode::rpi) != 0) {
        return ulpbench_op<T>("ceil", value);
    } else {
        return value;
    }
}

/// .satfinite, in a format whose last place is bit `last` of `T`.
template <Modes modes, int last = 0, class T>
T finite(T value) {
    if constexpr ((modes & mode::satfinite) != 0) {
        if (is_infinite(value)) {
            constexpr unsigned long most = infinity_bits<T> - (1UL << last);
            return from_bits<T>(is_negative(value) ? most | sign_bit<T> : most);
        }
    }
    return value;
}

template <class To, class From>
To to_integer(From value) {
    if (is_nan(value)) {
        return static_cast<To>(sizeof(To) == 8 || sizeof(From) == 8 ? sign_bit<To> : 0);
    }
    if constexpr (__is_signed(To)) {
        return ulpbench_op<To>("to_signed", value);
    } else {
        return ulpbench_op<To>("to_unsigned", value);
    }
}

template <Modes modes>
float to_tf32(float value) {
    if constexpr ((modes & mode::rna) != 0) {
        return ulpbench_op<float>("to_tf32.ra", value);
    } else if constexpr ((modes & mode::rz) != 0) {
        return ulpbench_op<float>("to_tf32.rz", value);
    } else {
        return ulpbench_op<float>("to_tf32", value);
    }
}

/// FP8 has a NaN of either sign, and the GPU gives the positive one.
template <class T>
T without_nan_sign(T value) {
    return is_nan(value) ? canonical_nan<T>() : value;
}

/// The result before .ftz, .sat, .relu and .satfinite.
template <Modes modes, class To, class From>
To to_float(From value) {
    if constexpr (__is_same(From, E4m3)) {
        return ulpbench_op<To>("from_e4m3", raw(value));
    } else if constexpr (__is_same(From, E5m2)) {
        return ulpbench_op<To>("from_e5m2", raw(value));
    } else if constexpr (__is_same(From, To)) {
        return whole<modes>(value);
    } else if constexpr (!__is_integral(From)) {
        return ULPBENCH_PTX_ROUNDED(To, modes, "convert", value);
    } else if constexpr (__is_signed(From)) {
        return ULPBENCH_PTX_ROUNDED(To, modes, "from_signed", value);
    } else {
        return ULPBENCH_PTX_ROUNDED(To, modes, "from_unsigned", value);
    }
}

/// In cvt, .ftz concerns f32 alone.
template <Modes modes, class T>
constexpr Modes modes_for = __is_same(T, float) ? modes : modes & ~mode::ftz;

template <Modes modes, class To, class From>
To converted(From source) {
    const From value = flushed<modes_for<modes, From>>(source);
    if constexpr (__is_integral(To) && __is_integral(From)) {
        return (modes & mode::sat) != 0 ? saturated<To>(value) : static_cast<To>(value);
    } else if constexpr (__is_integral(To)) {
        return to_integer<To>(whole<modes>(value));
    } else if constexpr (__is_same(To, Tf32)) {
        return bits_as<To>(finite<modes, 13>(finished<modes>(to_tf32<modes>(value))));
    } else if constexpr (__is_same(To, E4m3)) {
        return To{ulpbench_op<unsigned char>("to_e4m3", without_nan_sign(finished<modes>(value)))};
    } else if constexpr (__is_same(To, E5m2)) {
        return To{ulpbench_op<unsigned char>("to_e5m2", without_nan_sign(finished<modes>(value)))};
    } else {
        return finite<modes>(finished<modes_for<modes, To>>(to_float<modes, To>(value)));
    }
}

} // namespace ulpbench::ptx
