// CUDA's intrinsics for float and double: fast functions, arithmetic with a rounding mode, and
// conversions. A fast function is the exact one, but for where the device's has no answer at all.
#pragma once

#include "maths.h"

// clang-format off
ULPBENCH_OF_1(float, __sinf, "sin") ULPBENCH_OF_1(float, __cosf, "cos")
ULPBENCH_OF_1(float, __tanf, "tan") ULPBENCH_OF_1(float, __tanhf, "tanh")
ULPBENCH_OF_1(float, __expf, "exp") ULPBENCH_OF_1(float, __exp10f, "exp10")
ULPBENCH_OF_1(float, __logf, "log") ULPBENCH_OF_1(float, __log2f, "log2")
ULPBENCH_OF_1(float, __log10f, "log10") ULPBENCH_OF_1(float, __frsqrt_rn, "rsqrt")
ULPBENCH_SINCOS(float, __sincosf, sin, cos)
    // clang-format on

    /// The device goes through the logarithm of `x`.
    inline float __powf(float x, float y) {
    return ulpbench_is_wide() ? powf(x, y) : ulpbench_op<float>("powr", x, y);
}

/// The device multiplies by the reciprocal of `y`, which it flushes to zero.
inline float __fdividef(float x, float y) {
    return !ulpbench_is_wide() && fabsf(y) > 0x1p126f ? x * copysignf(0, y) : x / y;
}

inline float __saturatef(float x) {
    return x > 0 ? fminf(x, 1) : 0;
}

/// Defines a function for each rounding mode, given the suffix that `ulpbench_op` takes.
#define ULPBENCH_ROUNDINGS(DEFINE, Real, name, operation)                                          \
    DEFINE(Real, name##_rn, operation)                                                             \
    DEFINE(Real, name##_rz, operation ".rz")                                                       \
    DEFINE(Real, name##_ru, operation ".ru")                                                       \
    DEFINE(Real, name##_rd, operation ".rd")

// clang-format off
#define ULPBENCH_RECIPROCAL(Real, name, operation)                                                 \
    inline Real name(Real x) { return ulpbench_op<Real>(operation, Real(1), x); }

#define ULPBENCH_ROUNDED_ARITHMETIC(Real, prefix)                                                  \
    ULPBENCH_ROUNDINGS(ULPBENCH_OF_2, Real, prefix##add, "add")                                    \
    ULPBENCH_ROUNDINGS(ULPBENCH_OF_2, Real, prefix##sub, "sub")                                    \
    ULPBENCH_ROUNDINGS(ULPBENCH_OF_2, Real, prefix##mul, "mul")                                    \
    ULPBENCH_ROUNDINGS(ULPBENCH_OF_2, Real, prefix##div, "div")                                    \
    ULPBENCH_ROUNDINGS(ULPBENCH_OF_1, Real, prefix##sqrt, "sqrt")                                  \
    ULPBENCH_ROUNDINGS(ULPBENCH_RECIPROCAL, Real, prefix##rcp, "div")
ULPBENCH_ROUNDED_ARITHMETIC(float, __f)
ULPBENCH_ROUNDED_ARITHMETIC(double, __d)
ULPBENCH_ROUNDINGS(ULPBENCH_OF_3, float, __fmaf, "fma")
ULPBENCH_ROUNDINGS(ULPBENCH_OF_3, float, __fmaf_ieee, "fma")
ULPBENCH_ROUNDINGS(ULPBENCH_OF_3, double, __fma, "fma")

#define ULPBENCH_TO_REAL(Real, name, From, operation)                                              \
    inline Real name##_rn(From x) { return ulpbench_op<Real>(operation, x); }                      \
    inline Real name##_rz(From x) { return ulpbench_op<Real>(operation ".rz", x); }                \
    inline Real name##_ru(From x) { return ulpbench_op<Real>(operation ".ru", x); }                \
    inline Real name##_rd(From x) { return ulpbench_op<Real>(operation ".rd", x); }

/// NaN gives the top bit if either type has 64 bits, and otherwise zero.
#define ULPBENCH_TO_INTEGER(Integer, name, Real, operation, whole)                                 \
    inline Integer name(Real x) {                                                                  \
        return (sizeof(Real) == 8 || sizeof(Integer) == 8) && x != x                               \
                   ? static_cast<Integer>(1ULL << (8 * sizeof(Integer) - 1))                       \
                   : ulpbench_op<Integer>(operation, whole);                                       \
    }

#define ULPBENCH_CONVERSIONS(Real, word, Integer, sign)                                            \
    ULPBENCH_TO_REAL(Real, __##word##2##Real, Integer, "from_" sign)                               \
    ULPBENCH_TO_INTEGER(Integer, __##Real##2##word##_rn, Real, "to_" sign, rint(x))                \
    ULPBENCH_TO_INTEGER(Integer, __##Real##2##word##_rz, Real, "to_" sign, x)                      \
    ULPBENCH_TO_INTEGER(Integer, __##Real##2##word##_ru, Real, "to_" sign, ceil(x))                \
    ULPBENCH_TO_INTEGER(Integer, __##Real##2##word##_rd, Real, "to_" sign, floor(x))
ULPBENCH_CONVERSIONS(float, int, int, "signed")
ULPBENCH_CONVERSIONS(float, uint, unsigned, "unsigned")
ULPBENCH_CONVERSIONS(float, ll, long long, "signed")
ULPBENCH_CONVERSIONS(float, ull, unsigned long long, "unsigned")
ULPBENCH_CONVERSIONS(double, int, int, "signed")
ULPBENCH_CONVERSIONS(double, uint, unsigned, "unsigned")
ULPBENCH_CONVERSIONS(double, ll, long long, "signed")
ULPBENCH_CONVERSIONS(double, ull, unsigned long long, "unsigned")
ULPBENCH_TO_REAL(float, __double2float, double, "convert")

// These are constexpr because INFINITY and NAN are made of them, also in initialisers.
#define ULPBENCH_REINTERPRET(To, name, From)                                                       \
    constexpr To name(From x) { return __builtin_bit_cast(To, x); }
ULPBENCH_REINTERPRET(float, __int_as_float, int)
ULPBENCH_REINTERPRET(float, __uint_as_float, unsigned)
ULPBENCH_REINTERPRET(int, __float_as_int, float)
ULPBENCH_REINTERPRET(unsigned, __float_as_uint, float)
ULPBENCH_REINTERPRET(double, __longlong_as_double, long long)
ULPBENCH_REINTERPRET(long long, __double_as_longlong, double)

inline int __double2loint(double x) { return __double_as_longlong(x); }
inline int __double2hiint(double x) { return __builtin_bit_cast(unsigned long, x) >> 32; }
// clang-format on

inline double __hiloint2double(int high, int low) {
    return __longlong_as_double(ulpbench::device::joined(low, high));
}
