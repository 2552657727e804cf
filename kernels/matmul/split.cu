// The f32 product on tensor cores, without losing digits. Tensor cores take TF32, which has the
// range of f32 but only 11 of its 24 bits. So each operand is split, x = high + low, and
//
//     a b = a_low b_high + a_high b_low + a_high b_high      (a_low b_low is below f32's rounding)
//
// Three products at seven times the plain rate still win. Tensor cores also truncate their sums,
// a bias that would grow with n, so they sum only one slice of 32 values of k, small terms first,
// and the slices are added in ordinary f32 (after Ootomo and Yokota, arXiv 2203.03341).
//
// A block has GROUPS groups of four warps, and each group computes SLABS slabs of c, 64 x 128
// apiece. While one group adds and splits, another has the tensor cores.
#include "split_slices.cuh"

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#include "split_hopper.cuh"
#else
#include "split_portable.cuh"
#endif

// Lays both operands out as the slices that `multiply` reads, padded with zeros. A block takes 64
// rows of a and 64 columns of b. b is split here, once; a is split in registers, to save traffic.
__global__ void __launch_bounds__(256)
pack(int n, const real* __restrict__ a, const real* __restrict__ b, real* a_slices,
     real* b_slices) {
    __shared__ float a_part[64][slice_depth + 4];
    __shared__ float b_part[slice_depth][64 + 1];
    const int first = blockIdx.x * 64;
    const int first_k = blockIdx.y * slice_depth;
    const auto element = [n](const real* matrix, int row, int column) {
        return row < n && column < n ? matrix[static_cast<size_t>(row) * n + column] : 0;
    };
#pragma unroll
    for (int round = 0; round < 8; ++round) {
        const int i = round * 256 + threadIdx.x;
        a_part[i / 32][i % 32] = element(a, first + i / 32, first_k + i % 32);
        b_part[i / 64][i % 64] = element(b, first_k + i / 64, first + i % 64);
    }
    __syncthreads();

    SliceOfA& a_slice = reinterpret_cast<SliceOfA*>(a_slices)[blockIdx.x * gridDim.y + blockIdx.y];
    SliceOfB& b_slice =
        reinterpret_cast<SliceOfB*>(b_slices)[blockIdx.x / 2 * gridDim.y + blockIdx.y];
#pragma unroll
    for (int round = 0; round < 2; ++round) {
        const int i = round * 256 + threadIdx.x;
        const int row = fragment_row(i % 128);
        const int k = i / 128 * 8 + i % 4;
        a_slice.fragments[i / 128][i % 128] = {a_part[row][k], a_part[row + 8][k],
                                               a_part[row][k + 4], a_part[row + 8][k + 4]};

        const int column = blockIdx.x % 2 * 64 + i / 8;
        const int b_k = i % 8 * 4;
        const Halves halves = split({b_part[b_k][i / 8], b_part[b_k + 1][i / 8],
                                     b_part[b_k + 2][i / 8], b_part[b_k + 3][i / 8]});
        *reinterpret_cast<float4*>(b_slice.high + swizzled(column, b_k)) = halves.high;
        *reinterpret_cast<float4*>(b_slice.low + swizzled(column, b_k)) = halves.low;
    }
}

__global__ void __launch_bounds__(threads, 1)
multiply(int n, const real* a_slices, const real* b_slices, real* c) {
    const int slices = (n + slice_depth - 1) / slice_depth;
    const int group = threadIdx.x / 128;
    const int thread = threadIdx.x % 128;
    Pipeline pipeline({reinterpret_cast<const SliceOfA*>(a_slices) + blockIdx.x * slabs * slices,
                       reinterpret_cast<const SliceOfB*>(b_slices) + blockIdx.y * slices, slices});

    float sums[SLABS][64] = {};
    float partial[64] = {};
    for (int slice = 0; slice < slices; ++slice) {
        const Stage& stage = pipeline.acquire(slice);
#pragma unroll
        for (int slab = 0; slab < SLABS; ++slab) {
            Halves a[steps];
#pragma unroll
            for (int step = 0; step < steps; ++step) {
                a[step] = split(stage.a[group * SLABS + slab].fragments[step][thread]);
            }
            multiply_slice(partial, a, stage.b);
#pragma unroll
            for (int e = 0; e < 64; ++e) {
                sums[slab][e] += partial[e];
            }
        }
        pipeline.release(slice);
    }

#pragma unroll
    for (int slab = 0; slab < SLABS; ++slab) {
        const int top = (blockIdx.x * slabs + group * SLABS + slab) * 64 + fragment_row(thread);
#pragma unroll
        for (int e = 0; e < 64; ++e) {
            const int row = top + e / 2 % 2 * 8;
            const int column = blockIdx.y * 128 + e / 4 * 8 + thread % 4 * 2 + e % 2;
            if (row < n && column < n) {
                c[static_cast<size_t>(row) * n + column] = sums[slab][e];
            }
        }
    }
}
