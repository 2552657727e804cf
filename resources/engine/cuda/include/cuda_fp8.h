// CUDA's 8-bit floats: E4M3, E5M2, and E8M0, which is a power of two for scaling.
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

#include "cuda_bf16.h"
#include "cuda_fp16.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;

enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

namespace ulpbench::device {

template <class Real>
unsigned char to_fp8(Real x, __nv_saturation_t saturation, __nv_fp8_interpretation_t format) {
    if (saturation == __NV_SATFINITE) {
        return format == __NV_E4M3 ? ulpbench_op<unsigned char>("to_e4m3", x)
                                   : ulpbench_op<unsigned char>("to_e5m2", x);
    }
    return format == __NV_E4M3 ? ulpbench_op<unsigned char>("to_e4m3_unsaturated", x)
                               : ulpbench_op<unsigned char>("to_e5m2_unsaturated", x);
}

inline float from_fp8(unsigned char code, __nv_fp8_interpretation_t format) {
    return format == __NV_E4M3 ? ulpbench_op<float>("from_e4m3", code)
                               : ulpbench_op<float>("from_e5m2", code);
}

template <class Real>
unsigned char to_fp8(Real x, __nv_saturation_t saturation, cudaRoundMode rounding) {
    if (x != x) {
        return 255;
    }
    const int exponent = clamped(ilogb(x), -127, 128);
    const bool rounds_up = rounding == cudaRoundPosInf && fabs(x) > ldexp(Real(1), exponent);
    return min(127 + exponent + rounds_up, saturation == __NV_SATFINITE ? 254 : 255);
}

inline float from_fp8(unsigned char code, cudaRoundMode) {
    return code == 255 ? nanf("") : ldexpf(1, code - 127);
}

} // namespace ulpbench::device

// clang-format off
#define ULPBENCH_TO_FP8(name, One, pair_name, Two, Format, Through)                                \
    inline __nv_fp8_storage_t name(One x, __nv_saturation_t saturation, Format format) {           \
        return ulpbench::device::to_fp8(Through, saturation, format);                              \
    }                                                                                              \
    inline __nv_fp8x2_storage_t pair_name(Two pair, __nv_saturation_t saturation, Format format) { \
        return name(One{pair.x}, saturation, format) | name(One{pair.y}, saturation, format) << 8; \
    }

ULPBENCH_TO_FP8(__nv_cvt_float_to_fp8, float, __nv_cvt_float2_to_fp8x2, float2, __nv_fp8_interpretation_t, x)
ULPBENCH_TO_FP8(__nv_cvt_double_to_fp8, double, __nv_cvt_double2_to_fp8x2, double2, __nv_fp8_interpretation_t, x)
ULPBENCH_TO_FP8(__nv_cvt_halfraw_to_fp8, __half_raw, __nv_cvt_halfraw2_to_fp8x2, __half2_raw,
                __nv_fp8_interpretation_t, __half2float(x))
ULPBENCH_TO_FP8(__nv_cvt_bfloat16raw_to_fp8, __nv_bfloat16_raw, __nv_cvt_bfloat16raw2_to_fp8x2,
                __nv_bfloat162_raw, __nv_fp8_interpretation_t, __bfloat162float(x))
ULPBENCH_TO_FP8(__nv_cvt_float_to_e8m0, float, __nv_cvt_float2_to_e8m0x2, float2, cudaRoundMode, x)
ULPBENCH_TO_FP8(__nv_cvt_double_to_e8m0, double, __nv_cvt_double2_to_e8m0x2, double2, cudaRoundMode, x)
ULPBENCH_TO_FP8(__nv_cvt_bfloat16raw_to_e8m0, __nv_bfloat16_raw, __nv_cvt_bfloat162raw_to_e8m0x2,
                __nv_bfloat162_raw, cudaRoundMode, __bfloat162float(x))
// clang-format on

inline __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t code,
                                          __nv_fp8_interpretation_t format) {
    return __float2half(ulpbench::device::from_fp8(code, format));
}

inline __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t codes,
                                              __nv_fp8_interpretation_t format) {
    return {__nv_cvt_fp8_to_halfraw(codes, format).x,
            __nv_cvt_fp8_to_halfraw(codes >> 8, format).x};
}

inline __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t code) {
    return __float2bfloat16(ulpbench::device::from_fp8(code, cudaRoundPosInf));
}

inline __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t codes) {
    return {__nv_cvt_e8m0_to_bf16raw(codes).x, __nv_cvt_e8m0_to_bf16raw(codes >> 8).x};
}

// clang-format off
#define ULPBENCH_FP8_INTEGER(One, Integer, operation)                                              \
    explicit One(Integer x) : One(double(x)) {}                                                    \
    ULPBENCH_FP8_WHOLE(Integer, operation)
#define ULPBENCH_FP8_WHOLE(Integer, operation)                                                     \
    explicit operator Integer() const { const float x = float(*this); return ULPBENCH_WHOLE(Integer, operation, x); }

#define ULPBENCH_FP8_TYPES(One, Two, Four, format)                                                 \
    struct One {                                                                                   \
        __nv_fp8_storage_t __x;                                                                    \
                                                                                                   \
        One() = default;                                                                           \
        explicit One(float x) : __x(ulpbench::device::to_fp8(x, __NV_SATFINITE, format)) {}        \
        explicit One(double x) : __x(ulpbench::device::to_fp8(x, __NV_SATFINITE, format)) {}       \
        explicit One(__half x) : One(__half2float(x)) {}                                           \
        explicit One(__nv_bfloat16 x) : One(__bfloat162float(x)) {}                                \
        explicit operator float() const { return ulpbench::device::from_fp8(__x, format); }        \
        explicit operator double() const { return float(*this); }                                  \
        explicit operator __half() const { return __float2half(float(*this)); }                    \
        explicit operator __nv_bfloat16() const { return __float2bfloat16(float(*this)); }         \
        explicit operator bool() const { return float(*this) != 0; }                               \
        ULPBENCH_FP8_WHOLE(char, "to_signed") ULPBENCH_FP8_WHOLE(signed char, "to_signed")         \
        ULPBENCH_FP8_WHOLE(unsigned char, "to_unsigned")                                           \
        ULPBENCH_FP8_INTEGER(One, short, "to_signed") ULPBENCH_FP8_INTEGER(One, unsigned short, "to_unsigned") \
        ULPBENCH_FP8_INTEGER(One, int, "to_signed") ULPBENCH_FP8_INTEGER(One, unsigned, "to_unsigned") \
        ULPBENCH_FP8_INTEGER(One, long, "to_signed") ULPBENCH_FP8_INTEGER(One, unsigned long, "to_unsigned") \
        ULPBENCH_FP8_INTEGER(One, long long, "to_signed")                                          \
        ULPBENCH_FP8_INTEGER(One, unsigned long long, "to_unsigned")                               \
    };                                                                                             \
                                                                                                   \
    struct Two {                                                                                   \
        __nv_fp8x2_storage_t __x;                                                                  \
                                                                                                   \
        Two() = default;                                                                           \
        explicit Two(float2 pair) : __x(One(pair.x).__x | One(pair.y).__x << 8) {}                 \
        explicit Two(double2 pair) : __x(One(pair.x).__x | One(pair.y).__x << 8) {}                \
        explicit Two(__half2 pair) : Two(__half22float2(pair)) {}                                  \
        explicit Two(__nv_bfloat162 pair) : Two(__bfloat1622float2(pair)) {}                       \
        explicit operator float2() const {                                                         \
            return {ulpbench::device::from_fp8(__x, format), ulpbench::device::from_fp8(__x >> 8, format)}; \
        }                                                                                          \
        explicit operator __half2() const { return __float22half2_rn(float2(*this)); }             \
        explicit operator __nv_bfloat162() const { return __float22bfloat162_rn(float2(*this)); }  \
    };                                                                                             \
                                                                                                   \
    struct Four {                                                                                  \
        __nv_fp8x4_storage_t __x;                                                                  \
                                                                                                   \
        Four() = default;                                                                          \
        explicit Four(__half2 low, __half2 high) : __x(Two(low).__x | unsigned(Two(high).__x) << 16) {} \
        explicit Four(__nv_bfloat162 low, __nv_bfloat162 high) : __x(Two(low).__x | unsigned(Two(high).__x) << 16) {} \
        template <class Vector, class = decltype(Vector::w)>                                       \
        explicit Four(Vector all)                                                                  \
            : __x(One(all.x).__x | One(all.y).__x << 8 | One(all.z).__x << 16 | unsigned(One(all.w).__x) << 24) {} \
        explicit operator float4() const {                                                         \
            using ulpbench::device::from_fp8;                                                      \
            return {from_fp8(__x, format), from_fp8(__x >> 8, format), from_fp8(__x >> 16, format), \
                    from_fp8(__x >> 24, format)};                                                  \
        }                                                                                          \
    };
// clang-format on

ULPBENCH_FP8_TYPES(__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3, __NV_E4M3)
ULPBENCH_FP8_TYPES(__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2, __NV_E5M2)
ULPBENCH_FP8_TYPES(__nv_fp8_e8m0, __nv_fp8x2_e8m0, __nv_fp8x4_e8m0, cudaRoundPosInf)

#endif
