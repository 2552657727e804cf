// tensor_hopper.cuh for other cards: the threads fetch the slices, and each warp multiplies patches
// of 16 x 8. Cards before sm_80 work a patch out in plain arithmetic.
#pragma once

#include "async_copy.cuh"
#include "slices.cuh"

#include <cuda_fp16.h>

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

    template <class Part>
    __device__ static void start_copies(Part& to, const Part& from) {
        for (int i = threadIdx.x; i < sizeof(Part) / sizeof(uint4); i += threads) {
            start_copy(reinterpret_cast<uint4*>(&to) + i,
                       reinterpret_cast<const uint4*>(&from) + i);
        }
    }

    __device__ void request(int slice) const {
        if (slice < slices_.count) {
            start_copies(stage(slice).a, slices_.a[slice]);
            start_copies(stage(slice).b, slices_.b[slice]);
        }
        close_batch();
    }

    Slices slices_;
};

#if __CUDA_ARCH__ >= 800
__device__ inline void add_patch(float* c, uint4 a, uint2 b) {
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
        : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
}

__device__ inline void add_patch(unsigned* c, uint4 a, uint2 b) {
    asm("mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 "
        "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3])
        : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
}
#else
__device__ inline void add_words(float& c, unsigned a, unsigned b) {
    for (int shift = 0; shift < 32; shift += 16) {
        c +=
            __half2float(__ushort_as_half(a >> shift)) * __half2float(__ushort_as_half(b >> shift));
    }
}

__device__ inline void add_words(unsigned& c, unsigned a, unsigned b) {
    for (int shift = 0; shift < 32; shift += 8) {
        c += (a >> shift & 255) * (b >> shift & 255);
    }
}
#endif

// c = a b, or c += a b, for 32 bytes of each line.
template <class Sum>
__device__ void start_product(Sum (&c)[held], const Stage& stage, int slab, int a_step, int b_step,
                              bool add) {
#pragma unroll
    for (int e = 0; e < held; ++e) {
        c[e] = add ? c[e] : 0;
    }
    const int row = slab_top(slab) + row_of(threadIdx.x, 0);
#if __CUDA_ARCH__ >= 800
    const int a_word = 8 * a_step + threadIdx.x % 4;
    const int b_word = 8 * b_step + threadIdx.x % 4;
    const uint4 a = {stage.a.word(row, a_word), stage.a.word(row + 8, a_word),
                     stage.a.word(row, a_word + 4), stage.a.word(row + 8, a_word + 4)};
#pragma unroll
    for (int patch = 0; patch < COLUMNS / 8; ++patch) {
        const int column = 8 * patch + threadIdx.x % 32 / 4;
        add_patch(c + 4 * patch, a,
                  {stage.b.word(column, b_word), stage.b.word(column, b_word + 4)});
    }
#else
#pragma unroll 1
    for (int word = 0; word < 8; ++word) {
#pragma unroll
        for (int e = 0; e < held; ++e) {
            add_words(c[e], stage.a.word(row + e / 2 % 2 * 8, 8 * a_step + word),
                      stage.b.word(column_of(threadIdx.x, e), 8 * b_step + word));
        }
    }
#endif
}

template <class Start, class... Sums>
__device__ void run_products(Start start, Sums&...) {
    start();
}
