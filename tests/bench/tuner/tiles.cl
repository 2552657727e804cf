// C = A B for square matrices, a block of ROWS by COLUMNS to each work-item. It is plain f32 so
// that any tuner can build it.
__kernel void tiles(int n, __global const float* a, __global const float* b, __global float* c) {
    const int column = get_global_id(0) * COLUMNS;
    const int row = get_global_id(1) * ROWS;
    float sums[ROWS][COLUMNS] = {{0}};
    for (int k = 0; k < n; ++k) {
#pragma unroll
        for (int i = 0; i < ROWS; ++i) {
#pragma unroll
            for (int j = 0; j < COLUMNS; ++j) {
                sums[i][j] += a[(row + i) * n + k] * b[k * n + column + j];
            }
        }
    }
    for (int i = 0; i < ROWS; ++i) {
        for (int j = 0; j < COLUMNS; ++j) {
            c[(row + i) * n + column + j] = sums[i][j];
        }
    }
}
