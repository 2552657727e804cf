// The f32 product in plain arithmetic. A block computes a TILE_M x TILE_N tile of c from slices
// TILE_K deep in shared memory; a thread keeps THREAD_M x THREAD_N of it in registers. A scheduler
// issues one instruction a cycle, so the aim is that nearly every instruction is a multiply-add:
//
//  1. `pack` transposes a and pads both operands, so the main loop has no edges to test and moves
//     16 bytes with every load.
//  2. STAGES - 1 slices are on their way from global memory while one is multiplied.
//  3. Likewise the operands of the next k are on their way from shared memory.
#include "async_copy.cuh"
#include "shares.cuh"

constexpr int threads_m = TILE_M / THREAD_M;
constexpr int threads_n = TILE_N / THREAD_N;
constexpr int threads = threads_m * threads_n;

__device__ size_t padded_depth(int n) {
    return (n + 31) / 32 * 32;
}

// Writes panels[tile][k][place in tile] for both operands, 32 x 32 elements a block. The square of
// a turns in shared memory, so that both its loads and its stores are contiguous.
__global__ void pack(int n, const real* __restrict__ a, const real* __restrict__ b,
                     real* __restrict__ a_panels, real* __restrict__ b_panels) {
    __shared__ real square[32][33]; // the odd width puts a column's elements in different banks
    const int x = threadIdx.x;
    const size_t first = blockIdx.x * 32;
    const size_t first_k = blockIdx.y * 32;
    const size_t place = first + x;
    real b_values[8];
#pragma unroll
    for (int i = 0; i < 8; ++i) {
        const int y = threadIdx.y + 4 * i;
        square[y][x] = first + y < n && first_k + x < n ? a[(first + y) * n + first_k + x] : 0;
        b_values[i] = first_k + y < n && place < n ? b[(first_k + y) * n + place] : 0;
    }
    __syncthreads();
#pragma unroll
    for (int i = 0; i < 8; ++i) {
        const int y = threadIdx.y + 4 * i;
        const size_t k = first_k + y;
        a_panels[(place / TILE_M * padded_depth(n) + k) * TILE_M + place % TILE_M] = square[x][y];
        b_panels[(place / TILE_N * padded_depth(n) + k) * TILE_N + place % TILE_N] = b_values[i];
    }
}

struct Slice {
    real4 a[TILE_K * TILE_M / 4];
    real4 b[TILE_K * TILE_N / 4];
};

template <int count>
__device__ void start_copies(real4 (&to)[count], const real* panel, int slice) {
    static_assert(count % threads == 0, "every thread copies the same share of a slice");
    const real4* from = reinterpret_cast<const real4*>(panel) + slice * count + threadIdx.x;
#pragma unroll
    for (int i = 0; i < count; i += threads) {
        start_copy(to + threadIdx.x + i, from + i);
    }
}

// What one thread needs for one k. Its groups of four are spread across the tile, so that
// neighbouring threads read neighbouring groups and no two meet in a bank.
struct Operands {
    alignas(16) real a[THREAD_M];
    alignas(16) real b[THREAD_N];

    __device__ void load(const Slice& slice, int k, int thread_m, int thread_n) {
#pragma unroll
        for (int i = 0; i < THREAD_M / 4; ++i) {
            reinterpret_cast<real4*>(a)[i] = slice.a[k * TILE_M / 4 + i * threads_m + thread_m];
        }
#pragma unroll
        for (int j = 0; j < THREAD_N / 4; ++j) {
            reinterpret_cast<real4*>(b)[j] = slice.b[k * TILE_N / 4 + j * threads_n + thread_n];
        }
    }

    // To and fro, so that each multiply-add shares an operand with the one before: it comes from
    // the reuse cache and cannot clash with the other two in the register file.
    __device__ void accumulate(real (&sums)[THREAD_M][THREAD_N]) const {
#pragma unroll
        for (int j = 0; j < THREAD_N; ++j) {
#pragma unroll
            for (int step = 0; step < THREAD_M; ++step) {
                const int i = j % 2 ? THREAD_M - 1 - step : step;
                sums[i][j] += a[i] * b[j];
            }
        }
    }
};

__device__ void multiply_part(int n, const real* a_panels, const real* b_panels, const Part& part) {
    extern __shared__ Slice stages[];

    // A warp covers a patch of 4 x 8 threads, which needs fewer distinct operands than a row.
    const int warp = threadIdx.x / 32;
    const int lane = threadIdx.x % 32;
    const int thread_m = warp / (threads_n / 8) * 4 + lane / 8;
    const int thread_n = warp % (threads_n / 8) * 8 + lane % 8;
    const int slices = part.last - part.first;
    a_panels += part.top * padded_depth(n) + part.first * TILE_K * TILE_M;
    b_panels += part.left * padded_depth(n) + part.first * TILE_K * TILE_N;

    const auto request = [&](int slice, Slice& stage) {
        if (slice < slices) {
            start_copies(stage.a, a_panels, slice);
            start_copies(stage.b, b_panels, slice);
        }
        close_batch();
    };
    for (int slice = 0; slice < STAGES - 1; ++slice) {
        request(slice, stages[slice]);
    }

    real sums[THREAD_M][THREAD_N] = {};
    Operands even;
    Operands odd;
    int current = 0;
    int vacant = STAGES - 1;
    await_batches<STAGES - 2>();
    even.load(stages[current], 0, thread_m, thread_n);

    for (int slice = 0; slice < slices; ++slice) {
        request(slice + STAGES - 1, stages[vacant]);
#pragma unroll
        for (int k = 0; k < TILE_K - 2; k += 2) {
            odd.load(stages[current], k + 1, thread_m, thread_n);
            even.accumulate(sums);
            even.load(stages[current], k + 2, thread_m, thread_n);
            odd.accumulate(sums);
        }
        odd.load(stages[current], TILE_K - 1, thread_m, thread_n);
        even.accumulate(sums);
        await_batches<STAGES - 2>();
        vacant = current;
        current = current == STAGES - 1 ? 0 : current + 1;
        even.load(stages[current], 0, thread_m, thread_n);
        odd.accumulate(sums);
    }

#pragma unroll
    for (int i = 0; i < THREAD_M; ++i) {
        const int row = (i / 4 * threads_m + thread_m) * 4 + i % 4;
#pragma unroll
        for (int j = 0; j < THREAD_N; ++j) {
            const int column = (j / 4 * threads_n + thread_n) * 4 + j % 4;
            if (row < part.rows && column < part.columns) {
                part.to[static_cast<size_t>(row) * part.pitch + column] = sums[i][j];
            }
        }
    }
}

__global__ void __launch_bounds__(threads, 256 / threads)
multiply(int n, int wave, const real* a_panels, const real* b_panels, real* spare, real* c) {
    for_own_parts(n, wave, spare, c,
                  [&](const Part& part) { multiply_part(n, a_panels, b_panels, part); });
}
