// OpenCL's geometric functions, which take a vector's lanes as separate arguments.
#pragma once

#include "maths.h"

namespace ulpbench::opencl {

template <class T, class... Rest>
T length_of(T x, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return magnitude(x);
    } else if constexpr (sizeof...(rest) == 1) {
        return ulpbench_op<T>("hypot", x, rest...);
    } else if constexpr (sizeof...(rest) == 2) {
        return ulpbench_op<T>("hypot3", x, rest...);
    } else {
        return ulpbench_op<T>("hypot4", x, rest...);
    }
}

/// One lane of a vector in the same direction whose length is near 1.
template <class T>
T rescaled(T x, T largest) {
    if (is_infinite(largest)) {
        return is_infinite(x) ? with_sign(T(1), x) : T(T(0) * x);
    }
    return ulpbench_op<T>("ldexp", x, -ulpbench_op<int>("frexp_exponent", largest));
}

template <class Result, class T, class... Lanes>
Result normalized(Lanes... lanes) {
    T largest = 0;
    ((largest = larger(largest, magnitude(lanes))), ...);
    if (!((lanes != T(0)) || ...)) {
        return Result{lanes...};
    }
    // The length must neither overflow nor lose digits as a subnormal.
    if (largest < Format<T>::least_normal || largest > T(1) / Format<T>::least_normal) {
        ((lanes = rescaled(lanes, largest)), ...);
    }
    const T length = length_of(lanes...);
    return Result{T(lanes / length)...};
}

template <class T>
T determinant(T a, T b, T c, T d) {
    return T(a * d) - T(b * c);
}

} // namespace ulpbench::opencl
