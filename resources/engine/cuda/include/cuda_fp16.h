// CUDA's __half and __half2.
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#define ULPBENCH_HALF __half
#define ULPBENCH_PAIR __half2
#define ULPBENCH_RAW __half_raw
#define ULPBENCH_RAW_PAIR __half2_raw
#define ULPBENCH_NATIVE _Float16
#define ULPBENCH_NAME(before, after) before##half##after
#define ULPBENCH_OTHER __nv_bfloat16

#ifdef __CUDA_NO_HALF_CONVERSIONS__
#define ULPBENCH_CONVERTS 0
#else
#define ULPBENCH_CONVERTS 1
#endif
#ifdef __CUDA_NO_HALF_OPERATORS__
#define ULPBENCH_HAS_OPERATORS 0
#else
#define ULPBENCH_HAS_OPERATORS 1
#endif
#ifdef __CUDA_NO_HALF2_OPERATORS__
#define ULPBENCH_HAS_PAIR_OPERATORS 0
#else
#define ULPBENCH_HAS_PAIR_OPERATORS 1
#endif

#include "../half_types.h"

#include "../half_maths.h"

inline __half2 __half2half2(__half both) {
    return {both, both};
}

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)

#ifndef CUDA_NO_HALF
typedef __half half;
typedef __half2 half2;
typedef __half nv_half;
typedef __half2 nv_half2;
typedef __half __nv_half;
typedef __half2 __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;
#endif

#endif
