// The Toolkit's 6-bit floats, on top of this folder's wider ones. They are made from a float's
// bits, so a reference goes on from rounded values there.
#pragma once

#include "cuda_fp8.h"

// clang-format off
inline float __internal_halfraw_to_float(__half_raw x) { return __half2float(x); }
inline float __internal_bf16raw_to_float(__nv_bfloat16_raw x) { return __bfloat162float(x); }
inline float2 __internal_halfraw2_to_float2(__half2_raw pair) { return __half22float2(pair); }
inline unsigned __internal_pack_u16x2_to_u32(unsigned short low, unsigned short high) { return low | unsigned(high) << 16; }
// clang-format on

#include_next <cuda_fp6.h>
