// The f64 product on tensor cores, which on A100 and H100 do f64 at twice the rate of plain
// arithmetic, with the same rounding. A block computes a TILE_M x TILE_N tile of c from slices
// TILE_K deep in shared memory; a warp keeps WARP_M x WARP_N of it in registers, as 8 x 16 patches.
// STAGES - 1 slices are on their way from global memory while one is multiplied.
#include "async_copy.cuh"
#include "shares.cuh"

constexpr int warps_n = TILE_N / WARP_N;
constexpr int threads = TILE_M / WARP_M * warps_n * 32;
constexpr int patches_m = WARP_M / 8;
constexpr int patches_n = WARP_N / 16;

// Eight neighbouring lanes read from two rows of a, or four of b. Each of these rows is shuffled in
// another way within its 128 bytes, so that the lanes do not meet in a bank.
struct alignas(128) Slice {
    double a[TILE_M][TILE_K];
    double b[TILE_K][TILE_N];

    __device__ double& a_at(unsigned row, unsigned k) { return a[row][k ^ (row % 2 * 8)]; }
    __device__ double& b_at(unsigned k, unsigned column) { return b[k][column ^ (k / 2 % 4 * 4)]; }
};

// What is moved at a time: rows start on 16 bytes only where n is even.
#if EVEN
using Piece = double2;
#else
using Piece = double;
#endif
constexpr int piece_width = sizeof(Piece) / sizeof(double);

// Copies the part of a matrix whose corner is (top, left), with zeros past its edges.
template <int rows, int columns, class Place>
__device__ void start_copies(Place place, const double* matrix, int n, int top, int left) {
    constexpr int threads_across = columns / piece_width;
    static_assert(threads % threads_across == 0, "the block copies whole rows at a time");
    const int row = threadIdx.x / threads_across;
    const int column = threadIdx.x % threads_across * piece_width;
    const double* from = matrix + static_cast<size_t>(top + row) * n + left + column;
#pragma unroll
    for (int down = 0; down < rows; down += threads / threads_across) {
        start_copy(reinterpret_cast<Piece*>(place(row + down, column)),
                   reinterpret_cast<const Piece*>(from + static_cast<size_t>(down) * n),
                   WHOLE_TILES || (top + row + down < n && left + column < n));
    }
}

// A lane holds 2 x 2 elements of each patch, as [2 * column + row], with their corner here.
__device__ int lane_row() {
    return threadIdx.x % 4 * 2;
}

__device__ int lane_column() {
    return threadIdx.x % 32 / 4 * 2;
}

#if __CUDA_ARCH__ >= 800
constexpr int rounds = TILE_K / 8;

// One lane's share of what its warp multiplies in one round. The instruction is given b as its
// first operand and a as its second, and so works out the transposed patch: only that way round
// are the values that it wants in neighbouring registers also neighbours in memory.
struct Operands {
    double2 a[patches_m];
    double2 b[patches_n][2];

    __device__ void load(Slice& slice, int round, int warp_top, int warp_left) {
        const int k = round * 8 + threadIdx.x % 4 * 2;
#pragma unroll
        for (int j = 0; j < patches_n; ++j) {
            const int column = warp_left + 16 * j + lane_column();
            b[j][0] = reinterpret_cast<const double2&>(slice.b_at(k, column));
            b[j][1] = reinterpret_cast<const double2&>(slice.b_at(k + 1, column));
        }
#pragma unroll
        for (int i = 0; i < patches_m; ++i) {
            const int row = warp_top + 8 * i + threadIdx.x % 32 / 4;
            a[i] = reinterpret_cast<const double2&>(slice.a_at(row, k));
        }
    }

    // Hopper reaches its full rate only with the larger shape.
    __device__ void add_patch(double (&c)[4], int i, int j) const {
#if __CUDA_ARCH__ >= 900
        asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 "
            "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
            : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3])
            : "d"(b[j][0].x), "d"(b[j][0].y), "d"(b[j][1].x), "d"(b[j][1].y), "d"(a[i].x),
              "d"(a[i].y));
#else
#pragma unroll
        for (int e = 0; e < 4; ++e) {
            asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
                : "+d"(c[e % 2 * 2]), "+d"(c[e % 2 * 2 + 1])
                : "d"(e % 2 ? b[j][e / 2].y : b[j][e / 2].x), "d"(e / 2 ? a[i].y : a[i].x));
        }
#endif
    }
};
#else
// sm_75 has no f64 tensor cores: a lane sums the same elements of c itself, one k a round.
constexpr int rounds = TILE_K;

struct Operands {
    double a[patches_m][2];
    double b[patches_n][2];

    __device__ void load(Slice& slice, int k, int warp_top, int warp_left) {
        for (int e = 0; e < 2; ++e) {
            for (int i = 0; i < patches_m; ++i) {
                a[i][e] = slice.a_at(warp_top + 8 * i + lane_row() + e, k);
            }
            for (int j = 0; j < patches_n; ++j) {
                b[j][e] = slice.b_at(k, warp_left + 16 * j + lane_column() + e);
            }
        }
    }

    __device__ void add_patch(double (&c)[4], int i, int j) const {
        for (int e = 0; e < 4; ++e) {
            c[e] += a[i][e % 2] * b[j][e / 2];
        }
    }
};
#endif

__device__ void multiply_part(int n, const double* a, const double* b, const Part& part) {
    extern __shared__ Slice stages[];
    const int warp_top = threadIdx.x / 32 / warps_n * WARP_M;
    const int warp_left = threadIdx.x / 32 % warps_n * WARP_N;

    const auto request = [&](int k, Slice& stage) {
        if (k < part.last * TILE_K) {
            const auto in_a = [&](int row, int column) { return &stage.a_at(row, column); };
            const auto in_b = [&](int row, int column) { return &stage.b_at(row, column); };
            start_copies<TILE_M, TILE_K>(in_a, a, n, part.top, k);
            start_copies<TILE_K, TILE_N>(in_b, b, n, k, part.left);
        }
        close_batch();
    };
    for (int stage = 0; stage < STAGES - 1; ++stage) {
        request((part.first + stage) * TILE_K, stages[stage]);
    }

    double sums[patches_m][patches_n][4] = {};
    Operands operands[2]; // one is loaded while the other is multiplied
    int current = 0;
    int vacant = STAGES - 1;
    await_batches<STAGES - 2>();
    operands[0].load(stages[current], 0, warp_top, warp_left);

    for (int k = part.first * TILE_K; k < part.last * TILE_K; k += TILE_K) {
#pragma unroll
        for (int round = 0; round < rounds; ++round) {
            if (round == rounds - 1) {
                await_batches<STAGES - 2>();
                vacant = current;
                current = current == STAGES - 1 ? 0 : current + 1;
            }
            const int next = (round + 1) % rounds;
            operands[next % 2].load(stages[current], next, warp_top, warp_left);
#pragma unroll
            for (int patch = 0; patch < patches_m * patches_n; ++patch) {
                const int i = patch % patches_m;
                const int j = patch / patches_m;
                operands[round % 2].add_patch(sums[i][j], i, j);
            }
            if (round == 0) {
                request(k + (STAGES - 1) * TILE_K, stages[vacant]);
            }
        }
    }

#pragma unroll
    for (int i = 0; i < patches_m; ++i) {
#pragma unroll
        for (int j = 0; j < patches_n; ++j) {
#pragma unroll
            for (int e = 0; e < 4 / piece_width; ++e) {
                const int row = warp_top + 8 * i + lane_row() + e % 2;
                const int column = warp_left + 16 * j + lane_column() + e / 2;
                if (row < part.rows && column < part.columns) {
                    Piece* to = reinterpret_cast<Piece*>(part.to + column +
                                                         static_cast<size_t>(row) * part.pitch);
#if EVEN
                    *to = {sums[i][j][e], sums[i][j][e + 2]};
#else
                    *to = sums[i][j][e];
#endif
                }
            }
        }
    }
}

__global__ void __launch_bounds__(threads, 256 / threads)
multiply(int n, int wave, const real* a, const real* b, real* spare, real* c) {
    for_own_parts(n, wave, spare, c,
                  [&](const Part& part) { multiply_part(n, a, b, part); });
}
