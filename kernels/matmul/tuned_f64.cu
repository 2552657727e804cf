// The f64 product on tensor cores, which on A100 and H100 do f64 at twice the rate of plain
// arithmetic, with the same rounding. A block computes a TILE_M x TILE_N tile of c from slices
// TILE_K deep in shared memory; a warp keeps WARP_M x WARP_N of it in registers, as 16 x 8 patches.
// STAGES - 1 slices are on their way from global memory while one is multiplied.
#include "async_copy.cuh"

constexpr int warps_n = TILE_N / WARP_N;
constexpr int threads = TILE_M / WARP_M * warps_n * 32;
constexpr int patches_m = WARP_M / 16;
constexpr int patches_n = WARP_N / 8;

// Four spare columns put the 4 x 4 elements that half a warp reads in different banks.
struct alignas(16) Slice {
    double a[TILE_M][TILE_K + 4];
    double b[TILE_K][TILE_N + 4];
};

// Copies the part of a matrix whose corner is (top, left), with zeros past its edges.
template <class Value, int rows, int pitch>
__device__ void start_copies(double (&to)[rows][pitch], const double* matrix, int n, int top,
                             int left) {
    constexpr int width = sizeof(Value) / sizeof(double);
    constexpr int threads_across = (pitch - 4) / width;
    static_assert(threads % threads_across == 0, "the block copies whole rows at a time");
    const int row = threadIdx.x / threads_across;
    const int column = threadIdx.x % threads_across * width;
    const double* from = matrix + static_cast<size_t>(top + row) * n + left + column;
#pragma unroll
    for (int down = 0; down < rows; down += threads / threads_across) {
        start_copy(reinterpret_cast<Value*>(&to[row + down][column]),
                   reinterpret_cast<const Value*>(from + static_cast<size_t>(down) * n),
                   top + row + down < n && left + column < n);
    }
}

// Rows start on 16 bytes only where n is even.
#if EVEN
using Piece = double2;
#else
using Piece = double;
#endif

#if __CUDA_ARCH__ >= 800
constexpr int rounds = TILE_K / MMA_K;

__device__ void multiply_8x8(double& c0, double& c1, double a, double b) {
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
        : "+d"(c0), "+d"(c1) : "d"(a), "d"(b));
}

// Hopper reaches its full rate only with the 16 x 8 shapes.
__device__ void multiply_patch(double (&c)[4], const double (&a)[MMA_K / 2], const double (&b)[MMA_K / 4]) {
#if __CUDA_ARCH__ >= 900 && MMA_K == 4
    asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
        "{%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
        : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3])
        : "d"(a[0]), "d"(a[1]), "d"(b[0]));
#elif __CUDA_ARCH__ >= 900 && MMA_K == 8
    asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 "
        "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3])
        : "d"(a[0]), "d"(a[1]), "d"(a[2]), "d"(a[3]), "d"(b[0]), "d"(b[1]));
#else
#pragma unroll
    for (int k = 0; k < MMA_K / 4; ++k) {
        multiply_8x8(c[0], c[1], a[2 * k], b[k]);
        multiply_8x8(c[2], c[3], a[2 * k + 1], b[k]);
    }
#endif
}

// One lane's share of what its warp multiplies in one round.
struct Operands {
    double a[patches_m][MMA_K / 2];
    double b[patches_n][MMA_K / 4];

    __device__ void load(const Slice& slice, int round, int warp_top, int warp_left) {
        const int g = threadIdx.x % 32 / 4;
        const int k = round * MMA_K + threadIdx.x % 4;
#pragma unroll
        for (int i = 0; i < patches_m; ++i) {
#pragma unroll
            for (int e = 0; e < MMA_K / 2; ++e) {
                a[i][e] = slice.a[warp_top + 16 * i + g + e % 2 * 8][k + e / 2 * 4];
            }
        }
#pragma unroll
        for (int j = 0; j < patches_n; ++j) {
#pragma unroll
            for (int e = 0; e < MMA_K / 4; ++e) {
                b[j][e] = slice.b[k + 4 * e][warp_left + 8 * j + g];
            }
        }
    }

    __device__ void accumulate(double (&sums)[patches_m][patches_n][4]) const {
#pragma unroll
        for (int i = 0; i < patches_m; ++i) {
#pragma unroll
            for (int j = 0; j < patches_n; ++j) {
                multiply_patch(sums[i][j], a[i], b[j]);
            }
        }
    }
};
#else
// sm_75 has no f64 tensor cores: a lane sums the same elements of c itself, one k a round.
constexpr int rounds = TILE_K;

struct Operands {
    double a[patches_m][2];
    double b[patches_n][2];

    __device__ void load(const Slice& slice, int k, int warp_top, int warp_left) {
        for (int e = 0; e < 2; ++e) {
            for (int i = 0; i < patches_m; ++i) {
                a[i][e] = slice.a[warp_top + 16 * i + threadIdx.x % 32 / 4 + 8 * e][k];
            }
            for (int j = 0; j < patches_n; ++j) {
                b[j][e] = slice.b[k][warp_left + 8 * j + threadIdx.x % 4 * 2 + e];
            }
        }
    }

    __device__ void accumulate(double (&sums)[patches_m][patches_n][4]) const {
#pragma unroll
        for (int patch = 0; patch < patches_m * patches_n; ++patch) {
            const int i = patch / patches_n;
            const int j = patch % patches_n;
            for (int e = 0; e < 4; ++e) {
                sums[i][j][e] += a[i][e / 2] * b[j][e % 2];
            }
        }
    }
};
#endif

__global__ void __launch_bounds__(threads, BLOCKS)
multiply(int n, const double* a, const double* b, double* c) {
    extern __shared__ Slice stages[];

    // Consecutive blocks go down a band of 8 tiles before they move right, so those that run
    // together cover a squarish part of c and find each other's operands in the L2 cache.
    const int block = blockIdx.y * gridDim.x + blockIdx.x;
    const int band = block / (8 * gridDim.x);
    const int in_band = block % (8 * gridDim.x);
    const int band_height = min(8, gridDim.y - 8 * band);
    const int top = (8 * band + in_band % band_height) * TILE_M;
    const int left = in_band / band_height * TILE_N;
    const int warp_top = threadIdx.x / 32 / warps_n * WARP_M;
    const int warp_left = threadIdx.x / 32 % warps_n * WARP_N;

    const auto request = [&](int k, Slice& stage) {
        start_copies<Piece>(stage.a, a, n, top, k);
        start_copies<Piece>(stage.b, b, n, k, left);
        close_batch();
    };
    for (int stage = 0; stage < STAGES - 1; ++stage) {
        request(stage * TILE_K, stages[stage]);
    }

    double sums[patches_m][patches_n][4] = {};
    Operands operands[2]; // one is loaded while the other is multiplied
    int current = 0;
    int vacant = STAGES - 1;
    await_batches<STAGES - 2>();
    operands[0].load(stages[current], 0, warp_top, warp_left);

    for (int k = 0; k < n; k += TILE_K) {
#pragma unroll
        for (int round = 0; round < rounds; ++round) {
            if (round == rounds - 1) {
                await_batches<STAGES - 2>();
                vacant = current;
                current = current == STAGES - 1 ? 0 : current + 1;
            }
            operands[1 - round % 2].load(stages[current], (round + 1) % rounds, warp_top, warp_left);
            operands[round % 2].accumulate(sums);
            if (round == 0) {
                request(k + (STAGES - 1) * TILE_K, stages[vacant]);
            }
        }
    }
    await_batches<0>();

#pragma unroll
    for (int i = 0; i < patches_m; ++i) {
#pragma unroll
        for (int j = 0; j < patches_n; ++j) {
#pragma unroll
            for (int e = 0; e < 4; e += sizeof(Piece) / sizeof(double)) {
                const int row = top + warp_top + 16 * i + threadIdx.x % 32 / 4 + e / 2 * 8;
                const int column = left + warp_left + 8 * j + threadIdx.x % 4 * 2 + e % 2;
                if (row < n && column < n) {
                    Piece* to = reinterpret_cast<Piece*>(c + static_cast<size_t>(row) * n + column);
#if EVEN
                    *to = {sums[i][j][e], sums[i][j][e + 1]};
#else
                    *to = sums[i][j][e];
#endif
                }
            }
        }
    }
}
