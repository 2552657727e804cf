// CUDA's Math API in single and double precision. Each function is exact, and then rounded once.
#pragma once

#include "integers.h"

/// Defines C's two names of a function, and C++'s overload for float.
#define ULPBENCH_SPELLINGS(DEFINE, name, ...)                                                      \
    DEFINE(float, name##f, __VA_ARGS__)                                                            \
    DEFINE(float, name, __VA_ARGS__)                                                               \
    DEFINE(double, name, __VA_ARGS__)

/// For the functions that C++ does not overload: `name` computes in double whatever it is given.
#define ULPBENCH_C_SPELLINGS(DEFINE, name, ...)                                                    \
    DEFINE(float, name##f, __VA_ARGS__)                                                            \
    DEFINE(double, name, __VA_ARGS__)

// clang-format off
#define ULPBENCH_OF_1(Real, name, operation)                                                       \
    inline Real name(Real x) { return ulpbench_op<Real>(operation, x); }
#define ULPBENCH_OF_2(Real, name, operation)                                                       \
    inline Real name(Real x, Real y) { return ulpbench_op<Real>(operation, x, y); }
#define ULPBENCH_OF_3(Real, name, operation)                                                       \
    inline Real name(Real x, Real y, Real z) { return ulpbench_op<Real>(operation, x, y, z); }
#define ULPBENCH_OF_4(Real, name, operation)                                                       \
    inline Real name(Real x, Real y, Real z, Real w) {                                             \
        return ulpbench_op<Real>(operation, x, y, z, w);                                           \
    }
#define ULPBENCH_OF_ORDER(Real, name, operation)                                                   \
    inline Real name(int order, Real x) { return ulpbench_op<Real>(operation, order, x); }
#define ULPBENCH_SCALED(Real, name, Exponent)                                                      \
    inline Real name(Real x, Exponent exponent) {                                                  \
        return ulpbench_op<Real>("ldexp", x, int(ulpbench::device::clamped(exponent, -65536, 65536))); \
    }

#define ULPBENCH_UNARY(name) ULPBENCH_SPELLINGS(ULPBENCH_OF_1, name, #name)
#define ULPBENCH_BINARY(name) ULPBENCH_SPELLINGS(ULPBENCH_OF_2, name, #name)

ULPBENCH_UNARY(sqrt) ULPBENCH_UNARY(rsqrt) ULPBENCH_UNARY(cbrt) ULPBENCH_UNARY(rcbrt)
ULPBENCH_UNARY(exp) ULPBENCH_UNARY(exp2) ULPBENCH_UNARY(exp10) ULPBENCH_UNARY(expm1)
ULPBENCH_UNARY(log) ULPBENCH_UNARY(log2) ULPBENCH_UNARY(log10) ULPBENCH_UNARY(log1p)
ULPBENCH_UNARY(sin) ULPBENCH_UNARY(cos) ULPBENCH_UNARY(tan) ULPBENCH_UNARY(sinpi)
ULPBENCH_UNARY(cospi) ULPBENCH_UNARY(asin) ULPBENCH_UNARY(acos) ULPBENCH_UNARY(atan)
ULPBENCH_UNARY(sinh) ULPBENCH_UNARY(cosh) ULPBENCH_UNARY(tanh) ULPBENCH_UNARY(asinh)
ULPBENCH_UNARY(acosh) ULPBENCH_UNARY(atanh) ULPBENCH_UNARY(erf) ULPBENCH_UNARY(erfc)
ULPBENCH_UNARY(erfinv) ULPBENCH_UNARY(erfcinv) ULPBENCH_UNARY(erfcx) ULPBENCH_UNARY(normcdf)
ULPBENCH_UNARY(normcdfinv) ULPBENCH_UNARY(lgamma) ULPBENCH_UNARY(tgamma) ULPBENCH_UNARY(j0)
ULPBENCH_UNARY(j1) ULPBENCH_UNARY(y0) ULPBENCH_UNARY(y1) ULPBENCH_UNARY(cyl_bessel_i0)
ULPBENCH_UNARY(cyl_bessel_i1) ULPBENCH_UNARY(fabs) ULPBENCH_UNARY(logb) ULPBENCH_UNARY(ceil)
ULPBENCH_UNARY(floor) ULPBENCH_UNARY(trunc) ULPBENCH_UNARY(rint) ULPBENCH_UNARY(round)

ULPBENCH_BINARY(atan2) ULPBENCH_BINARY(copysign) ULPBENCH_BINARY(fdim) ULPBENCH_BINARY(fmax)
ULPBENCH_BINARY(fmin) ULPBENCH_BINARY(fmod) ULPBENCH_BINARY(hypot) ULPBENCH_BINARY(nextafter)
ULPBENCH_BINARY(pow) ULPBENCH_BINARY(remainder)

ULPBENCH_SPELLINGS(ULPBENCH_OF_1, nearbyint, "rint")
ULPBENCH_SPELLINGS(ULPBENCH_OF_3, fma, "fma")
ULPBENCH_SPELLINGS(ULPBENCH_OF_ORDER, jn, "jn")
ULPBENCH_SPELLINGS(ULPBENCH_OF_ORDER, yn, "yn")
ULPBENCH_SPELLINGS(ULPBENCH_SCALED, ldexp, int)
ULPBENCH_SPELLINGS(ULPBENCH_SCALED, scalbn, int)
ULPBENCH_SPELLINGS(ULPBENCH_SCALED, scalbln, long)
ULPBENCH_C_SPELLINGS(ULPBENCH_OF_2, fdivide, "div")
ULPBENCH_C_SPELLINGS(ULPBENCH_OF_2, rhypot, "rhypot")
ULPBENCH_C_SPELLINGS(ULPBENCH_OF_3, norm3d, "hypot3")
ULPBENCH_C_SPELLINGS(ULPBENCH_OF_3, rnorm3d, "rhypot3")
ULPBENCH_C_SPELLINGS(ULPBENCH_OF_4, norm4d, "hypot4")
ULPBENCH_C_SPELLINGS(ULPBENCH_OF_4, rnorm4d, "rhypot4")

#define ULPBENCH_PER_TYPE(Real)                                                                    \
    ULPBENCH_OF_1(Real, abs, "fabs")                                                               \
    ULPBENCH_OF_2(Real, min, "fmin")                                                               \
    ULPBENCH_OF_2(Real, max, "fmax")                                                               \
    inline Real pow(Real x, int power) { return ulpbench_op<Real>("pow", double(x), double(power)); } \
    inline int isnan(Real x) { return x != x; }                                                    \
    inline int isinf(Real x) { return fabs(x) == Real(__builtin_inff()); }                         \
    inline int isfinite(Real x) { return fabs(x) < Real(__builtin_inff()); }                       \
    inline int signbit(Real x) { return copysign(Real(1), x) < 0; }
ULPBENCH_PER_TYPE(float)
ULPBENCH_PER_TYPE(double)

#define ULPBENCH_MIXED_TYPES(name)                                                                 \
    inline double name(float x, double y) { return name(double(x), y); }                           \
    inline double name(double x, float y) { return name(x, double(y)); }
ULPBENCH_MIXED_TYPES(min) ULPBENCH_MIXED_TYPES(max) ULPBENCH_MIXED_TYPES(copysign)

#define ULPBENCH_TEST(Real, name, test) inline int name(Real x) { return test(x); }
ULPBENCH_C_SPELLINGS(ULPBENCH_TEST, __isnan, isnan)
ULPBENCH_C_SPELLINGS(ULPBENCH_TEST, __isinf, isinf)
ULPBENCH_C_SPELLINGS(ULPBENCH_TEST, __finite, isfinite)
ULPBENCH_C_SPELLINGS(ULPBENCH_TEST, __signbit, signbit)

#define ULPBENCH_TO_LONG(Real, name, Long, whole)                                                  \
    inline Long name(Real x) { return x != x ? 1ULL << 63 : ulpbench_op<Long>("to_signed", whole(x)); }
ULPBENCH_SPELLINGS(ULPBENCH_TO_LONG, lrint, long, rint)
ULPBENCH_SPELLINGS(ULPBENCH_TO_LONG, llrint, long long, rint)
ULPBENCH_SPELLINGS(ULPBENCH_TO_LONG, lround, long, round)
ULPBENCH_SPELLINGS(ULPBENCH_TO_LONG, llround, long long, round)

inline float nanf(const char*) { return __builtin_nanf(""); }
inline double nan(const char*) { return __builtin_nan(""); }
// clang-format on

#define ULPBENCH_SINCOS(Real, name, sine_of, cosine_of)                                            \
    inline void name(Real x, Real* sine, Real* cosine) {                                           \
        *sine = sine_of(x);                                                                        \
        *cosine = cosine_of(x);                                                                    \
    }
ULPBENCH_SPELLINGS(ULPBENCH_SINCOS, sincos, sin, cos)
ULPBENCH_SPELLINGS(ULPBENCH_SINCOS, sincospi, sinpi, cospi)

#define ULPBENCH_FREXP(Real, name, ...)                                                            \
    inline Real name(Real x, int* exponent) {                                                      \
        *exponent = ulpbench_op<int>("frexp_exponent", x);                                         \
        return ulpbench_op<Real>("frexp_fraction", x);                                             \
    }
ULPBENCH_SPELLINGS(ULPBENCH_FREXP, frexp, )

#define ULPBENCH_ILOGB(Real, name, ...)                                                            \
    inline int name(Real x) {                                                                      \
        return x != x ? 1U << 31 : ulpbench_op<int>("to_signed", logb(x));                         \
    }
ULPBENCH_SPELLINGS(ULPBENCH_ILOGB, ilogb, )

#define ULPBENCH_MODF(Real, name, ...)                                                             \
    inline Real name(Real x, Real* whole) {                                                        \
        *whole = trunc(x);                                                                         \
        return copysign(isinf(x) ? Real(0) : x - trunc(x), x);                                     \
    }
ULPBENCH_SPELLINGS(ULPBENCH_MODF, modf, )

/// CUDA keeps three bits of the quotient.
#define ULPBENCH_REMQUO(Real, name, ...)                                                           \
    inline Real name(Real x, Real y, int* quotient) {                                              \
        *quotient = ulpbench_op<int>("remquo_quotient", x, y) % 8;                                 \
        return remainder(x, y);                                                                    \
    }
ULPBENCH_SPELLINGS(ULPBENCH_REMQUO, remquo, )

#define ULPBENCH_NORM(Real, name, result)                                                          \
    inline Real name(int count, const Real* coordinates) {                                         \
        double length = 0;                                                                         \
        for (int index = 0; index < count; ++index) {                                              \
            length = hypot(length, double(coordinates[index]));                                    \
        }                                                                                          \
        return result;                                                                             \
    }
ULPBENCH_C_SPELLINGS(ULPBENCH_NORM, norm, length)
ULPBENCH_C_SPELLINGS(ULPBENCH_NORM, rnorm, 1 / length)
