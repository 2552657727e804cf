__global__ void reverse(long n, const real* x, real* y) {
    const long i = long(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < n) {
        y[i] = x[n - 1 - i];
    }
}
