// The tuned product for OpenCL on a CPU. There a work-group is a loop on one core and local memory
// is ordinary memory, so what pays is what pays in tuned.cpp: operands packed in reading order,
// and a tile of c held in vector registers. A tile is TILE_M rows of one cache line each.
#pragma clang diagnostic ignored "-Wpsabi" // a line may be wider than a register

#if REAL_BYTES == 4
typedef real16 line;
#define LINE 16
#define load_line vload16
#define store_line vstore16
#else
typedef real8 line;
#define LINE 8
#define load_line vload8
#define store_line vstore8
#endif

// Work-item i packs strip i of a (TILE_M rows) and panel i of b (LINE columns), both in order of k.
// Past the edge it repeats the last row or column, whose products are never stored.
__kernel void pack(int n, __global const real* a, __global const real* b, __global real* strips,
                   __global real* panels) {
    const long i = get_global_id(0);
    for (long k = 0; k < n && i * TILE_M < n; ++k) {
#pragma unroll
        for (int row = 0; row < TILE_M; ++row) {
            strips[(i * n + k) * TILE_M + row] = a[min(i * TILE_M + row, n - 1L) * n + k];
        }
    }
    for (long k = 0; k < n && i * LINE < n; ++k) {
        if ((i + 1) * LINE <= n) {
            store_line(load_line(i, b + k * n), i * n + k, panels);
            continue;
        }
        for (int j = 0; j < LINE; ++j) {
            panels[(i * n + k) * LINE + j] = b[k * n + min(i * LINE + j, n - 1L)];
        }
    }
}

// A work-item multiplies one panel by STRIPS strips. The items of a group take the same strips,
// which therefore stay in the L2 cache.
__kernel void multiply(int n, __global const real* strips, __global const real* panels,
                       __global real* c) {
    const long column = get_global_id(0) * LINE;
    const long first_row = get_global_id(1) * STRIPS * TILE_M;
    const long end_row = column < n ? min(first_row + STRIPS * TILE_M, (long)n) : 0;
    __global const line* panel = (__global const line*)(panels + column * n);

    for (long top = first_row; top < end_row; top += TILE_M) {
        __global const real* strip = strips + top * n;
        line sums[TILE_M];
#pragma unroll
        for (int row = 0; row < TILE_M; ++row) {
            sums[row] = 0;
        }
        for (long k = 0; k < n; ++k) {
#pragma unroll
            for (int row = 0; row < TILE_M; ++row) {
                sums[row] += strip[k * TILE_M + row] * panel[k];
            }
        }

        real tile[TILE_M][LINE];
#pragma unroll
        for (int row = 0; row < TILE_M; ++row) {
            store_line(sums[row], row, tile[0]);
        }
        for (int row = 0; row < TILE_M && top + row < n; ++row) {
            __global real* target = c + (top + row) * n + column;
            if (column + LINE <= n) {
                store_line(load_line(row, tile[0]), 0, target);
                continue;
            }
            for (int j = 0; column + j < n; ++j) {
                target[j] = tile[row][j];
            }
        }
    }
}
