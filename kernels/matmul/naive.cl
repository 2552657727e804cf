// One work-item for each element of c. Every multiply-add costs two loads from global memory.
__kernel void multiply(int n, __global const real* a, __global const real* b, __global real* c) {
    const size_t column = get_global_id(0);
    const size_t row = get_global_id(1);
    if (row >= n || column >= n) {
        return;
    }
    real sum = 0;
    for (size_t k = 0; k < n; ++k) {
        sum += a[row * n + k] * b[k * n + column];
    }
    c[row * n + column] = sum;
}
