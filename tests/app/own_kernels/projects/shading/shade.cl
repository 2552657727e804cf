typedef float4 colour;
typedef struct { float low, high; } Range;

__constant float4 tint = (float4)(0.1f, 0.2f, 0.3f, 0.4f);

static inline float2 turned(float2 v, float angle)
{
    float c;
    const float s = sincos(angle, &c);
    return v * c + (float2)(-v.y, v.x) * s;
}

__kernel void shade(__global const float4* x, __global float* out, __global int4* bits,
                    volatile __global int* counts)
{
    __local float4 tile[16];
    const int i = get_global_id(0), me = get_local_id(0);
    event_t copied = async_work_group_copy(tile, x + get_group_id(0) * 16, 16, 0);
    wait_group_events(1, &copied);
    const float4 a = tile[me], b = tile[15 - me];
    __global float4* y = (__global float4*)out + 14 * i;
    bits += 5 * i;

    colour c = (colour)(a.wz, b.S0, 1.0f);
    c.xy = c.yx;
    c.hi += b.odd;
    c.even.y *= 3;
    *y++ = c * tint;
    const float8 both = (float8)(a, b);
    *y++ = both.s7531 - both.lo / (float4)(2.0f);
    *y++ = (float4)(turned(a.lo, M_PI_F * b.x), dot(a, b), distance(a.xyz, b.zyx));
    *y++ = a > b ? -a : b;
    *y++ = select(a, b, isless(a, (float4)0.5f)) + clamp(a, 0.3f, 0.6f) + mix(a, b, 0.25f);
    *y++ = smoothstep(0.2f, 0.8f, a) + step(0.5f, b) + sign(a - b) + radians(degrees(a));
    *y++ = native_exp(a) + log1p(b) + powr(a, b) + pown(a, (int4)(3)) + rootn(b, (int4)(3));
    *y++ = sinpi(3 * a) + cospi(5 * b) + atan2pi(a, b) + tanh(a) + erfc(b) + rsqrt(a) + exp10(b);
    float4 whole;
    *y = fract(7 * a, &whole);
    *y++ += whole;
    *y++ = maxmag(a, -b) + fmin(a, 0.5f) + hypot(a, b) + copysign(a, b - a) + fmod(7 * a, 2.0f);
    const Range range = {.low = FLT_EPSILON * 0, .high = any(a > 0.8f) ? 1.0f : 0.5f};
    *y++ = all(a < 0.7f) ? range.low : range.high;
    *y++ = convert_float4((uchar4)(i, 250, 3, 4) + (uchar4)(10)) + as_float(0x3fc00000);
    *y++ = (float4){a.x, 2, b.y, 4};
    vstore4((float4)(vload3(1, (__global const float*)x), 9), 14 * i + 13, out);

    const int4 k = convert_int4_rte(100 * a) - 50;
    bits[0] = k;
    bits[1] = convert_int4(convert_uchar4_sat(k * 9)) + convert_int4(abs(k)) + convert_int4_rtn(-9 * b);
    bits[2] = rotate(k, (int4)(i)) ^ mul_hi(k, (int4)(1 << 30)) ^ mad24(k, k, k) ^ hadd(k, k.wzyx);
    bits[3] = clz(k) + popcount(k) + (k > 0 && k < 20) + !k + max(k, 3) + (k >> 1);
    bits[4] = shuffle(k, (uint4)(3, 3, 0, 1)) + as_int4(convert_uint4(k));
    atomic_inc(&counts[i % 3]);
    atomic_max(&counts[3], k.x);
}
