// CUDA's __nv_bfloat16 and __nv_bfloat162.
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"

#define ULPBENCH_HALF __nv_bfloat16
#define ULPBENCH_PAIR __nv_bfloat162
#define ULPBENCH_RAW __nv_bfloat16_raw
#define ULPBENCH_RAW_PAIR __nv_bfloat162_raw
#define ULPBENCH_NATIVE __bf16
#define ULPBENCH_NAME(before, after) before##bfloat16##after
#define ULPBENCH_OTHER __half

#ifdef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define ULPBENCH_CONVERTS 0
#else
#define ULPBENCH_CONVERTS 1
#endif
#ifdef __CUDA_NO_BFLOAT16_OPERATORS__
#define ULPBENCH_HAS_OPERATORS 0
#else
#define ULPBENCH_HAS_OPERATORS 1
#endif
#ifdef __CUDA_NO_BFLOAT162_OPERATORS__
#define ULPBENCH_HAS_PAIR_OPERATORS 0
#else
#define ULPBENCH_HAS_PAIR_OPERATORS 1
#endif

#include "../half_types.h"

#include "../half_maths.h"

inline __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 both) {
    return {both, both};
}

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)

#ifndef CUDA_NO_BFLOAT16
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif

#endif
