// Each work-item computes a tile of ROWS x COLUMNS elements of the product c = a b.
__kernel void tiles(int n, __global const float* a, __global const float* b, __global float* c) {
    const int left = get_global_id(0) * COLUMNS, top = get_global_id(1) * ROWS;
    float tile[ROWS][COLUMNS] = {{0}};
    for (int k = 0; k < n; ++k) {
#pragma unroll
        for (int row = 0; row < ROWS; ++row) {
#pragma unroll
            for (int column = 0; column < COLUMNS; ++column) {
                tile[row][column] += a[(top + row) * n + k] * b[k * n + left + column];
            }
        }
    }
    for (int row = 0; row < ROWS; ++row) {
        for (int column = 0; column < COLUMNS; ++column) {
            c[(top + row) * n + left + column] = tile[row][column];
        }
    }
}
