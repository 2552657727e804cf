// split.cu on cards other than Hopper: the threads fetch the slices, and each warp multiplies
// 16 x 8 x 8 patches. sm_75 has no TF32, so there a patch is worked out in plain arithmetic.
#pragma once

#include "async_copy.cuh"

// A ring of STAGES slices, of which all but one are on their way.
class Pipeline {
public:
    __device__ explicit Pipeline(Slices slices) : slices_(slices) {
        for (int slice = 0; slice < STAGES; ++slice) {
            request(slice);
        }
    }

    __device__ const Stage& acquire(int slice) const {
        await_batches<STAGES - 1>();
        return stage(slice);
    }

    __device__ void release(int slice) const {
        __syncthreads();
        request(slice + STAGES);
    }

private:
    __device__ static Stage& stage(int slice) {
        extern __shared__ Stage stages[];
        return stages[slice % STAGES];
    }

    template <class Slice>
    __device__ static void start_copies(Slice& to, const Slice& from) {
        for (int i = threadIdx.x; i < sizeof(Slice) / sizeof(float4); i += threads) {
            start_copy(reinterpret_cast<float4*>(&to) + i,
                       reinterpret_cast<const float4*>(&from) + i);
        }
    }

    __device__ void request(int slice) const {
        if (slice < slices_.count) {
            start_copies(stage(slice).b, slices_.b[slice]);
            for (int slab = 0; slab < slabs; ++slab) {
                start_copies(stage(slice).a[slab], slices_.a[slab * slices_.count + slice]);
            }
        }
        close_batch();
    }

    Slices slices_;
};

// c[0..3] += a b, for the 8 columns from `left` and the 8 values of k in one step.
__device__ inline void add_product(float* c, float4 a, const float* b, int left, int step) {
    const int lane = threadIdx.x % 32;
#if __CUDA_ARCH__ >= 800
    const int k = 8 * step + lane % 4;
    asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
        "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
        : FRAGMENT(a), "r"(__float_as_uint(b[swizzled(left + lane / 4, k)])),
          "r"(__float_as_uint(b[swizzled(left + lane / 4, k + 4)])));
#else
#pragma unroll 1
    for (int k = 0; k < 8; ++k) {
        const float upper = __shfl_sync(~0u, k < 4 ? a.x : a.z, k % 4, 4);
        const float lower = __shfl_sync(~0u, k < 4 ? a.y : a.w, k % 4, 4);
        for (int j = 0; j < 2; ++j) {
            const float b_k = b[swizzled(left + lane % 4 * 2 + j, 8 * step + k)];
            c[j] += upper * b_k;
            c[2 + j] += lower * b_k;
        }
    }
#endif
}

__device__ inline void multiply_slice(float (&c)[64], Halves (&a)[steps], const SliceOfB& b) {
#pragma unroll
    for (int patch = 0; patch < 16; ++patch) {
        float* sums = c + 4 * patch;
        sums[0] = sums[1] = sums[2] = sums[3] = 0;
#pragma unroll
        for (int step = 0; step < steps; ++step) {
            add_product(sums, a[step].low, b.high, 8 * patch, step);
            add_product(sums, a[step].high, b.low, 8 * patch, step);
        }
#pragma unroll
        for (int step = 0; step < steps; ++step) {
            add_product(sums, a[step].high, b.high, 8 * patch, step);
        }
    }
}
