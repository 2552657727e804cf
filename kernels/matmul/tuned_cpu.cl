// The tuned product for OpenCL on a CPU. There a work-group is a loop on one core and local memory
// is ordinary memory, so what pays is what pays in tuned.cpp: operands packed in reading order,
// and a tile of c held in vector registers. A tile is TILE_M rows of PANELS cache lines each.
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

// Two lines in a row use each value of a twice, but only AVX-512 has the registers for that.
#ifndef PANELS
#ifdef __AVX512F__
#define PANELS 2
#else
#define PANELS 1
#endif
#endif

#define UNROLLED _Pragma("unroll")

// Work-item i packs strip i of a (TILE_M rows) and panel i of b (LINE columns), both in order of k.
// Past the edge it repeats the last row or column, whose products are never stored.
__kernel void pack(int n, __global const real* a, __global const real* b, __global real* strips,
                   __global real* panels) {
    const long i = get_global_id(0);
    for (long k = 0; k < n && i * TILE_M < n; ++k) {
        UNROLLED for (int row = 0; row < TILE_M; ++row) {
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

void store_clipped(line values, __global real* target, long room) {
    if (room >= LINE) {
        store_line(values, 0, target);
        return;
    }
    real parts[LINE];
    store_line(values, 0, parts);
    for (int j = 0; j < room; ++j) {
        target[j] = parts[j];
    }
}

// PANELS neighbouring work-items take the same PANELS panels, and share STRIPS strips out among
// them. The items of a group take the same strips, which therefore stay in the L2 cache.
__kernel void multiply(int n, __global const real* strips, __global const real* panels,
                       __global real* c) {
    const long column = get_global_id(0) / PANELS * PANELS * LINE;
    const long first_row = get_global_id(1) * STRIPS * TILE_M;
    const long end_row = column < n ? min(first_row + STRIPS * TILE_M, (long)n) : 0;
    __global const line* panel = (__global const line*)(panels + column * n);
    const long panel_step = column + LINE < n ? n : 0; // the last panel may have no partner

    for (long top = first_row + get_global_id(0) % PANELS * TILE_M; top < end_row;
         top += PANELS * TILE_M) {
        __global const real* strip = strips + top * n;
        line sums[TILE_M][PANELS];
        UNROLLED for (int row = 0; row < TILE_M; ++row) {
            UNROLLED for (int p = 0; p < PANELS; ++p) {
                sums[row][p] = 0;
            }
        }
        for (long k = 0; k < n; ++k) {
            UNROLLED for (int row = 0; row < TILE_M; ++row) {
                UNROLLED for (int p = 0; p < PANELS; ++p) {
                    sums[row][p] += strip[k * TILE_M + row] * panel[p * panel_step + k];
                }
            }
        }
        UNROLLED for (int row = 0; row < TILE_M; ++row) {
            UNROLLED for (int p = 0; p < PANELS; ++p) {
                const long left = column + p * LINE;
                if (top + row < n && left < n) {
                    store_clipped(sums[row][p], c + (top + row) * n + left, n - left);
                }
            }
        }
    }
}
