// Those of OpenCL's maths, common and relational functions that are more than one operation, for
// one lane.
#pragma once

#include "../primitives.h"

namespace ulpbench::opencl {

template <class T>
struct Format;

template <>
struct Format<_Float16> {
    using Bits = unsigned short;
    static constexpr _Float16 least_normal = 0x1p-14F16;
    static constexpr _Float16 below_one = 0x1.ffcp-1F16;
};

template <>
struct Format<float> {
    using Bits = unsigned;
    static constexpr float least_normal = 0x1p-126F;
    static constexpr float below_one = 0x1.fffffep-1F;
};

template <>
struct Format<double> {
    using Bits = unsigned long;
    static constexpr double least_normal = 0x1p-1022;
    static constexpr double below_one = 0x1.fffffffffffffp-1;
};

template <class T>
constexpr T infinity = T(__builtin_inff());

template <class T>
constexpr T not_a_number = T(__builtin_nanf(""));

template <class T>
T magnitude(T x) {
    return ulpbench_op<T>("fabs", x);
}

template <class T>
T with_sign(T x, T sign) {
    return ulpbench_op<T>("copysign", x, sign);
}

template <class T>
bool is_infinite(T x) {
    return x == infinity<T> || x == -infinity<T>;
}

template <class T>
bool is_finite(T x) {
    return x < infinity<T> && x > -infinity<T>;
}

template <class T>
bool is_normal(T x) {
    return is_finite(x) && magnitude(x) >= Format<T>::least_normal;
}

/// The specification leaves NaN open here. Hardware passes over it, as `fmax` does.
template <class T>
T larger(T x, T y) {
    return x < y || x != x ? y : x;
}

template <class T>
T smaller(T x, T y) {
    return y < x || x != x ? y : x;
}

template <class T>
T larger_in_magnitude(T x, T y) {
    return magnitude(x) > magnitude(y) ? x : magnitude(y) > magnitude(x) ? y : larger(x, y);
}

template <class T>
T smaller_in_magnitude(T x, T y) {
    return magnitude(x) < magnitude(y) ? x : magnitude(y) < magnitude(x) ? y : smaller(x, y);
}

template <class T>
T sign_of(T x) {
    return x > T(0) ? T(1) : x < T(0) ? T(-1) : x == T(0) ? x : T(0);
}

template <class T>
T smooth_step(T low, T high, T x) {
    const T share = smaller(larger(T(T(x - low) / T(high - low)), T(0)), T(1));
    return T(share * share) * T(T(3) - T(T(2) * share));
}

template <class T>
T fraction_above_floor(T x, T* whole) {
    const T floor = ulpbench_op<T>("floor", x);
    *whole = floor;
    if (x == T(0) || is_infinite(x)) {
        return with_sign(T(0), x);
    }
    // Just below an integer the difference rounds up to 1, which is no fraction.
    const T fraction = x - floor;
    return fraction == T(1) && !ulpbench_is_wide() ? Format<T>::below_one : fraction;
}

template <class T>
T signed_fraction(T x, T* whole) {
    const T truncated = ulpbench_op<T>("trunc", x);
    *whole = truncated;
    return with_sign(is_infinite(x) ? T(0) : T(x - truncated), x);
}

template <class T>
int exponent_of(T x) {
    if (x == T(0)) {
        return -__INT_MAX__ - 1;
    }
    return is_finite(x) ? ulpbench_op<int>("frexp_exponent", x) - 1 : __INT_MAX__;
}

/// OpenCL gives the lowest seven bits.
template <class T>
int quotient_bits(T x, T y) {
    return ulpbench_op<int>("remquo_quotient", x, y) % 128;
}

/// The masks that choose a whole value or a sign need no bits of `x` or `y`, which so stay wide.
template <class T>
T select_bits(T x, T y, T mask) {
    using Bits = typename Format<T>::Bits;
    constexpr Bits all = Bits(~0UL);
    const Bits chosen = bits_as<Bits>(mask);
    switch (chosen) {
    case 0:
        return x;
    case all:
        return y;
    case all >> 1:
        return with_sign(y, x);
    case all ^ all >> 1:
        return with_sign(x, y);
    default:
        return bits_as<T>(Bits((bits_as<Bits>(x) & ~chosen) | (bits_as<Bits>(y) & chosen)));
    }
}

} // namespace ulpbench::opencl
