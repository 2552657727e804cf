// How split.cu splits a number, and how its operands lie in memory. A slice has the same layout in
// global and in shared memory, so fetching one is a plain copy.
#pragma once

constexpr int slice_depth = 32;
constexpr int steps = slice_depth / 8; // one tensor-core instruction takes 8 values of k
constexpr int slabs = GROUPS * SLABS;
constexpr int threads = GROUPS * 128;

// 64 rows of a. A thread's fragment is (row, k), (row + 8, k), (row, k + 4), (row + 8, k + 4).
struct SliceOfA {
    float4 fragments[steps][128];
};

// 128 columns of b, indexed by `swizzled`.
struct SliceOfB {
    float high[128 * slice_depth];
    float low[128 * slice_depth];
};

struct Stage {
    SliceOfB b;
    SliceOfA a[slabs];
};

// The slices of one block: a[slab * count + slice] and b[slice].
struct Slices {
    const SliceOfA* a;
    const SliceOfB* b;
    int count;
};

// The first of the two rows of a slab that a thread holds, both of a and of c.
__device__ inline int fragment_row(int thread) {
    return thread / 32 * 16 + thread % 32 / 4;
}

// A column's 32 values fill all banks once. Shuffling their groups of four by the column's number
// lets eight columns be read at one k together. Hopper knows this as the 128-byte swizzle.
__device__ inline int swizzled(int column, int k) {
    return column * slice_depth + (k ^ (column % 8 * 4));
}

__device__ inline float round_to_tf32(float x) {
    return __uint_as_float((__float_as_uint(x) + 0x1000) & 0xffffe000);
}

struct Halves {
    float4 high;
    float4 low;
};

// `low` is exact and has at most 12 bits, of which the tensor cores read 11. It also carries a NaN.
__device__ inline Halves split(float4 v) {
    const float4 high = {round_to_tf32(v.x), round_to_tf32(v.y), round_to_tf32(v.z),
                         round_to_tf32(v.w)};
    return {high, {v.x - high.x, v.y - high.y, v.z - high.z, v.w - high.w}};
}

// A fragment of a as four operands of an asm statement.
#define FRAGMENT(v)                                                                                \
    "r"(__float_as_uint(v.x)), "r"(__float_as_uint(v.y)), "r"(__float_as_uint(v.z)),               \
        "r"(__float_as_uint(v.w))
