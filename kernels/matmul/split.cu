// The f32 product on tensor cores, without losing digits. They are fastest on f16, which has only
// 11 of f32's 24 bits. So each scaled operand is split, x = high + low, and
//
//     a b = a_low b_high + a_high b_low + a_high b_high      (a_low b_low is below f32's rounding)
//
// Three products at fifteen times the plain rate still win. Tensor cores also truncate their sums,
// a bias that would grow with n, so they sum only one slice of 32 values of k, small terms first,
// and the slices are added in ordinary f32 (after Ootomo and Yokota, arXiv 2203.03341).
#include <cuda_fp16.h>

// f16 is spaced 2^-24 apart near zero, so a scaled element of c is off by about 2^-11.
constexpr double largest_norm = 65000;
constexpr double least_size = 0x1p13;

#include "scaling.cuh"
#include "tiles.cuh"

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#include "tensor_hopper.cuh"
#else
#include "tensor_portable.cuh"
#endif

// A run has the high parts of 32 values of k in its steps 0 and 1, and their low parts in 2 and 3.
constexpr int slice_depth = 32;

// Scales and splits both operands, into slices[tile][slice]. A thread takes every fourth k of a
// run: their order does not matter while it is the same for a and b.
__global__ void __launch_bounds__(256)
pack(int n, const real* a, const real* b, const real2* scales, real* a_slices, real* b_slices) {
    const int slices = divide_up(n, slice_depth);
    const PackedPart part(slices, 64);
    const int side = blockIdx.y;
    const int line = part.first_line + threadIdx.x / 4;
    const int place = threadIdx.x % 4;
    float values[8];
#pragma unroll
    for (int i = 0; i < 8; ++i) {
        values[i] = element(n, a, b, side, line, part.slice * slice_depth + 4 * i + place);
    }
    // In two steps, since the whole factor may be past the range of f32.
    const int exponent = scale_of(n, scales, side, line).exponent;
    const float first = __int_as_float((127 + exponent / 2) << 23);
    const float second = __int_as_float((127 + exponent - exponent / 2) << 23);
    alignas(16) __half2 high[4];
    alignas(16) __half2 low[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        const float x = values[2 * i] * first * second;
        const float y = values[2 * i + 1] * first * second;
        high[i] = __floats2half2_rn(x, y);
        low[i] = __floats2half2_rn(x - __low2float(high[i]), y - __high2float(high[i]));
    }
    const auto store = [&](auto* all, int lines) {
        auto& slice = all[line / lines * slices + part.slice];
        slice.piece(line % lines, place) = reinterpret_cast<const uint4&>(high);
        slice.piece(line % lines, place + 4) = reinterpret_cast<const uint4&>(low);
    };
    side == 0 ? store(reinterpret_cast<SliceOfA*>(a_slices), tile_rows)
              : store(reinterpret_cast<SliceOfB*>(b_slices), COLUMNS);
}

__global__ void __launch_bounds__(threads, 1)
multiply(int n, const real* a, const real* b, const real2* scales, const real* a_slices,
         const real* b_slices, real* c) {
    const int slices = divide_up(n, slice_depth);
    const Tile tile(blockIdx.x, divide_up(n, tile_rows), divide_up(n, COLUMNS));
    Pipeline pipeline({reinterpret_cast<const SliceOfA*>(a_slices) + tile.down * slices,
                       reinterpret_cast<const SliceOfB*>(b_slices) + tile.across * slices, slices});

    float sums[SLABS][held] = {};
    float partial[held] = {};
    for (int slice = 0; slice < slices; ++slice) {
        const Stage& stage = pipeline.acquire(slice);
#pragma unroll
        for (int slab = 0; slab < SLABS; ++slab) {
            run_products([&] {
                for (int step = 0; step < 2; ++step) {
                    start_product(partial, stage, slab, step + 2, step, step > 0);
                    start_product(partial, stage, slab, step, step + 2, true);
                }
                start_product(partial, stage, slab, 0, 0, true);
                start_product(partial, stage, slab, 1, 1, true);
            }, partial);
#pragma unroll
            for (int e = 0; e < held; ++e) {
                sums[slab][e] += partial[e];
            }
        }
        pipeline.release(slice);
    }

    const auto place_of = [&](int slab, int e) {
        return int2{tile.down * tile_rows + slab_top(slab) + row_of(threadIdx.x, e),
                    tile.across * COLUMNS + column_of(threadIdx.x, e)};
    };
    unsigned long long unsure[SLABS] = {}; // a bit for each element
#pragma unroll
    for (int slab = 0; slab < SLABS; ++slab) {
#pragma unroll
        for (int e = 0; e < held; ++e) {
            const auto [row, column] = place_of(slab, e);
            const Scale of_row = scale_of(n, scales, 0, row);
            const Scale of_column = scale_of(n, scales, 1, column);
            if (row < n && column < n) {
                c[static_cast<size_t>(row) * n + column] =
                    ldexpf(sums[slab][e], -of_row.exponent - of_column.exponent);
                unsure[slab] |= is_sure(sums[slab][e], of_row, of_column) ? 0 : 1ull << e;
            }
        }
    }
#pragma unroll
    for (int slab = 0; slab < SLABS; ++slab) {
        for (unsigned long long left = unsure[slab]; left != 0; left &= left - 1) {
            const auto [row, column] = place_of(slab, __ffsll(left) - 1);
            real& value = c[static_cast<size_t>(row) * n + column];
            value = checked(value, n, a, b, scales, row, column);
        }
    }
}
