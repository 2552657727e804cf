// The steps between naive.cu and tuned_f32.cu, and two ways to meet a column-major b.
// Blocks are side x side threads.
constexpr int side = 16;

// Element (row, column), or zero past the edge.
__device__ real element(const real* matrix, int n, int row, int column) {
    return row < n && column < n ? matrix[static_cast<size_t>(row) * n + column] : real(0);
}

// Step 1: a block stages square tiles in shared memory, where each element fetched serves `side`
// threads. With `b_by_columns`, b is turned as its tile is stored, so loads stay contiguous.
__global__ void tiled(int n, int b_by_columns, const real* a, const real* b, real* c) {
    __shared__ real a_tile[side][side];
    __shared__ real b_tile[side][side + 1]; // the odd width spreads a column over the banks
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    const int left = blockIdx.x * side;
    const int row = blockIdx.y * side + y;
    real sum = 0;
    for (int first_k = 0; first_k < n; first_k += side) {
        a_tile[y][x] = element(a, n, row, first_k + x);
        if (b_by_columns) {
            b_tile[x][y] = element(b, n, left + y, first_k + x);
        } else {
            b_tile[y][x] = element(b, n, first_k + y, left + x);
        }
        __syncthreads();
        for (int k = 0; k < side; ++k) {
            sum += a_tile[y][k] * b_tile[k][x];
        }
        __syncthreads();
    }
    if (row < n && left + x < n) {
        c[static_cast<size_t>(row) * n + left + x] = sum;
    }
}

// Step 2: shared memory is now the limit, at two loads for each multiply-add. A thread that keeps
// 4 x 4 elements of c in registers needs 8 loads for 16.
__global__ void registers(int n, const real* a, const real* b, real* c) {
    __shared__ real a_tile[4 * side][side];
    __shared__ real b_tile[side][4 * side];
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    const int column = blockIdx.x * 4 * side + 4 * x;
    const int row = blockIdx.y * 4 * side + 4 * y;
    real sums[4][4] = {};
    for (int first_k = 0; first_k < n; first_k += side) {
        for (int i = 0; i < 4; ++i) {
            a_tile[4 * y + i][x] = element(a, n, row + i, first_k + x);
            b_tile[y][4 * x + i] = element(b, n, first_k + y, column + i);
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < side; ++k) {
            for (int i = 0; i < 4; ++i) {
                for (int j = 0; j < 4; ++j) {
                    sums[i][j] += a_tile[4 * y + i][k] * b_tile[k][4 * x + j];
                }
            }
        }
        __syncthreads();
    }
    for (int i = 0; i < 4; ++i) {
        for (int j = 0; j < 4; ++j) {
            if (row + i < n && column + j < n) {
                c[static_cast<size_t>(row + i) * n + column + j] = sums[i][j];
            }
        }
    }
}

// The other way to meet a column-major matrix: copy it into rows first.
__global__ void transpose(int n, const real* from, real* to) {
    const size_t column = blockIdx.x * side + threadIdx.x;
    const size_t row = blockIdx.y * side + threadIdx.y;
    if (row < n && column < n) {
        to[row * n + column] = from[column * n + row];
    }
}
