// The steps between naive.cl and tuned_gpu.cl, and two ways to meet a column-major b.
// Groups are SIDE x SIDE work-items.
#define SIDE 16

// Element (row, column), or zero past the edge.
real element(__global const real* matrix, int n, int row, int column) {
    return row < n && column < n ? matrix[(size_t)row * n + column] : 0;
}

// Step 1: a group stages square tiles in local memory, where each element fetched serves SIDE
// work-items. With `b_by_columns`, b is turned as its tile is stored, so loads stay contiguous.
__kernel void tiled(int n, int b_by_columns, __global const real* a, __global const real* b,
                    __global real* c) {
    __local real a_tile[SIDE][SIDE];
    __local real b_tile[SIDE][SIDE + 1]; // the odd width spreads a column over the banks
    const int x = get_local_id(0);
    const int y = get_local_id(1);
    const int left = get_group_id(0) * SIDE;
    const int row = get_global_id(1);
    real sum = 0;
    for (int first_k = 0; first_k < n; first_k += SIDE) {
        a_tile[y][x] = element(a, n, row, first_k + x);
        if (b_by_columns) {
            b_tile[x][y] = element(b, n, left + y, first_k + x);
        } else {
            b_tile[y][x] = element(b, n, first_k + y, left + x);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int k = 0; k < SIDE; ++k) {
            sum += a_tile[y][k] * b_tile[k][x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < n && left + x < n) {
        c[(size_t)row * n + left + x] = sum;
    }
}

// Step 2: local memory is now the limit, at two loads for each multiply-add. A work-item that keeps
// 4 x 4 elements of c in registers needs 8 loads for 16.
__kernel void registers(int n, __global const real* a, __global const real* b, __global real* c) {
    __local real a_tile[4 * SIDE][SIDE];
    __local real b_tile[SIDE][4 * SIDE];
    const int x = get_local_id(0);
    const int y = get_local_id(1);
    const int column = get_group_id(0) * 4 * SIDE + 4 * x;
    const int row = get_group_id(1) * 4 * SIDE + 4 * y;
    real4 sums[4] = {(real4)(0), (real4)(0), (real4)(0), (real4)(0)};
    for (int first_k = 0; first_k < n; first_k += SIDE) {
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            a_tile[4 * y + i][x] = element(a, n, row + i, first_k + x);
            b_tile[y][4 * x + i] = element(b, n, first_k + y, column + i);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int k = 0; k < SIDE; ++k) {
#pragma unroll
            for (int i = 0; i < 4; ++i) {
                sums[i] += a_tile[4 * y + i][k] * vload4(x, b_tile[k]);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        real values[4];
        vstore4(sums[i], 0, values);
        for (int j = 0; j < 4 && row + i < n && column + j < n; ++j) {
            c[(size_t)(row + i) * n + column + j] = values[j];
        }
    }
}

// The other way to meet a column-major matrix: copy it into rows first.
__kernel void transpose(int n, __global const real* from, __global real* to) {
    const size_t column = get_global_id(0);
    const size_t row = get_global_id(1);
    if (row < n && column < n) {
        to[row * n + column] = from[column * n + row];
    }
}
