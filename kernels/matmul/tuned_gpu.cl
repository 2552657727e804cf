// The tuned product for OpenCL on a GPU. A work-group computes a TILE_M x TILE_N tile of c from
// slices TILE_K deep in local memory; a work-item keeps ITEM_M x ITEM_N of it in registers.
//
//  1. `pack` transposes a and pads both operands, so the main loop has no edges to test and moves
//     16 bytes with every load.
//  2. The next slice is on its way from global memory while this one is multiplied.
//  3. Likewise the operands of the next k are on their way from local memory.
//  4. Pointers step through the slice, since working an address out delays a multiply-add.
#if TILE_K < 4 || TILE_K % 2
#error "TILE_K must be even, and at least 4"
#endif

#if REAL_BYTES == 4
typedef real4 chunk;
#define store_chunk vstore4
#else
typedef real2 chunk;
#define store_chunk vstore2
#endif

#define CHUNK (16 / REAL_BYTES)
#define ITEMS_M (TILE_M / ITEM_M)
#define ITEMS_N (TILE_N / ITEM_N)
#define ITEMS (ITEMS_M * ITEMS_N)
#define A_ROW (TILE_M / CHUNK) // the chunks for one k
#define B_ROW (TILE_N / CHUNK)
#define A_CHUNKS (TILE_K * A_ROW)
#define B_CHUNKS (TILE_K * B_ROW)
#define SLICE_CHUNKS (A_CHUNKS + B_CHUNKS)
#define UNROLLED _Pragma("unroll")

size_t padded_depth(int n) {
    return (n + 31) / 32 * 32;
}

// Writes panels[tile][k][place in tile] for both operands, 32 x 32 elements a group. The square of
// a turns in local memory, so that both its loads and its stores are contiguous.
__kernel __attribute__((reqd_work_group_size(32, 4, 1)))
void pack(int n, __global const real* restrict a, __global const real* restrict b,
          __global real* restrict a_panels, __global real* restrict b_panels) {
    __local real square[32][33]; // the odd width puts a column's elements in different banks
    const int x = get_local_id(0);
    const size_t first = get_group_id(0) * 32;
    const size_t first_k = get_group_id(1) * 32;
    const size_t place = first + x;
    real b_values[8];
    UNROLLED for (int i = 0; i < 8; ++i) {
        const int y = get_local_id(1) + 4 * i;
        square[y][x] = first + y < n && first_k + x < n ? a[(first + y) * n + first_k + x] : 0;
        b_values[i] = first_k + y < n && place < n ? b[(first_k + y) * n + place] : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLLED for (int i = 0; i < 8; ++i) {
        const int y = get_local_id(1) + 4 * i;
        const size_t k = first_k + y;
        a_panels[(place / TILE_M * padded_depth(n) + k) * TILE_M + place % TILE_M] = square[x][y];
        b_panels[(place / TILE_N * padded_depth(n) + k) * TILE_N + place % TILE_N] = b_values[i];
    }
}

typedef struct {
    real a[ITEM_M];
    real b[ITEM_N];
} Operands;

// An item's chunks are spread across the tile, so that neighbours read neighbouring chunks.
void load_operands(Operands* to, __local const chunk* a, __local const chunk* b) {
    UNROLLED for (int j = 0; j < ITEM_N / CHUNK; ++j) {
        store_chunk(b[j * ITEMS_N], j, to->b);
    }
    UNROLLED for (int i = 0; i < ITEM_M / CHUNK; ++i) {
        store_chunk(a[i * ITEMS_M], i, to->a);
    }
}

// To and fro, so that each multiply-add shares an operand with the one before.
void accumulate(real sums[ITEM_M][ITEM_N], const Operands* x) {
    UNROLLED for (int i = 0; i < ITEM_M; ++i) {
        UNROLLED for (int step = 0; step < ITEM_N; ++step) {
            const int j = i % 2 ? ITEM_N - 1 - step : step;
            sums[i][j] = fma(x->a[i], x->b[j], sums[i][j]);
        }
    }
}

// This item's share of a slice, on its way from global to local memory.
typedef struct {
    chunk a[A_CHUNKS / ITEMS];
    chunk b[B_CHUNKS / ITEMS];
} Share;

void fetch(Share* share, __global const chunk* a, __global const chunk* b) {
    UNROLLED for (int i = 0; i < A_CHUNKS / ITEMS; ++i) {
        share->a[i] = a[i * ITEMS];
    }
    UNROLLED for (int i = 0; i < B_CHUNKS / ITEMS; ++i) {
        share->b[i] = b[i * ITEMS];
    }
}

void deposit(const Share* share, __local chunk* to) {
    UNROLLED for (int i = 0; i < A_CHUNKS / ITEMS; ++i) {
        to[i * ITEMS] = share->a[i];
    }
    UNROLLED for (int i = 0; i < B_CHUNKS / ITEMS; ++i) {
        to[A_CHUNKS + i * ITEMS] = share->b[i];
    }
}

__kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1)))
void multiply(int n, __global const real* restrict a_panels, __global const real* restrict b_panels,
              __global real* restrict c) {
    __local chunk slices[2 * SLICE_CHUNKS];

    // 32 consecutive items cover a patch of 4 x 8, which needs fewer distinct operands than a row.
    const int item = get_local_id(0);
    const int item_m = item / 32 / (ITEMS_N / 8) * 4 + item % 32 / 8;
    const int item_n = item / 32 % (ITEMS_N / 8) * 8 + item % 8;
    const size_t top = get_group_id(1) * TILE_M;
    const size_t left = get_group_id(0) * TILE_N;
    __global const chunk* a = (__global const chunk*)(a_panels + top * padded_depth(n)) + item;
    __global const chunk* b = (__global const chunk*)(b_panels + left * padded_depth(n)) + item;

    real sums[ITEM_M][ITEM_N] = {{0}};
    Operands even;
    Operands odd;
    Share share;
    int current = 0; // where the slice that is being multiplied starts
    fetch(&share, a, b);
    deposit(&share, slices + item);
    barrier(CLK_LOCAL_MEM_FENCE);
    __local const chunk* a_at = slices + item_m;
    __local const chunk* b_at = slices + A_CHUNKS + item_n;
    load_operands(&even, a_at, b_at);

    const int slice_count = (n + TILE_K - 1) / TILE_K;
    for (int next = 1; next <= slice_count; ++next) {
        a += A_CHUNKS;
        b += B_CHUNKS;
        if (next < slice_count) {
            fetch(&share, a, b);
        }
        __local const chunk* const last_pair = a_at + (TILE_K - 2) * A_ROW;
#pragma unroll 1
        do {
            load_operands(&odd, a_at + A_ROW, b_at + B_ROW);
            accumulate(sums, &even);
            load_operands(&even, a_at + 2 * A_ROW, b_at + 2 * B_ROW);
            accumulate(sums, &odd);
            a_at += 2 * A_ROW;
            b_at += 2 * B_ROW;
        } while (a_at != last_pair);
        current = SLICE_CHUNKS - current;
        load_operands(&odd, a_at + A_ROW, b_at + B_ROW);
        accumulate(sums, &even);
        deposit(&share, slices + current + item);
        barrier(CLK_LOCAL_MEM_FENCE);
        a_at = slices + current + item_m;
        b_at = slices + current + A_CHUNKS + item_n;
        load_operands(&even, a_at, b_at);
        accumulate(sums, &odd);
    }

    UNROLLED for (int i = 0; i < ITEM_M; ++i) {
        const int row = top + (i / CHUNK * ITEMS_M + item_m) * CHUNK + i % CHUNK;
        UNROLLED for (int j = 0; j < ITEM_N; ++j) {
            const int column = left + (j / CHUNK * ITEMS_N + item_n) * CHUNK + j % CHUNK;
            if (row < n && column < n) {
                c[(size_t)row * n + column] = sums[i][j];
            }
        }
    }
}
