__global__ void reverse(long n, const unsigned char* x, unsigned char* y) {
    const long i = long(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < n) {
        y[i] = x[n - 1 - i];
    }
}
