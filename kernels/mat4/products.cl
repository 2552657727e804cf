// OpenCL C has no matrix type. Here are two stand-ins; images.cl has a third.

// Sixteen scalars, and a work-item for each matrix: neighbours are a whole matrix apart in memory.
__kernel void arrays(int count, __global const real* restrict a, __global const real* restrict b,
                     __global real* restrict c) {
    if (get_global_id(0) >= count) {
        return;
    }
    const size_t first = 16 * get_global_id(0);
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            real sum = 0;
            for (int k = 0; k < 4; ++k) {
                sum += a[first + 4 * row + k] * b[first + 4 * k + column];
            }
            c[first + 4 * row + column] = sum;
        }
    }
}

// Four vectors, and a work-item for each row: a row of c is a sum of the rows of b, each scaled by
// an element of a. Neighbours read and write neighbouring vectors.
__kernel void vectors(int count, __global const real4* a, __global const real4* b,
                      __global real4* c) {
    const size_t row = get_global_id(0);
    if (row / 4 >= count) {
        return;
    }
    const real4 scales = a[row];
    __global const real4* rows = b + row / 4 * 4;
    c[row] = scales.x * rows[0] + scales.y * rows[1] + scales.z * rows[2] + scales.w * rows[3];
}
