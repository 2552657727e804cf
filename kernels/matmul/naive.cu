// One thread for each element of c. Every multiply-add costs two loads from global memory.
__global__ void multiply(int n, const real* a, const real* b, real* c) {
    const size_t column = blockIdx.x * blockDim.x + threadIdx.x;
    const size_t row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= n || column >= n) {
        return;
    }
    real sum = 0;
    for (size_t k = 0; k < n; ++k) {
        sum += a[row * n + k] * b[k * n + column];
    }
    c[row * n + column] = sum;
}
