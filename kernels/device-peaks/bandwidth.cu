// Memory bandwidth: each thread copies 16 bytes, and its neighbour the next 16.
constexpr int width = 16 / sizeof(real);

__global__ void copy(long n, const real* x, real* y) {
    const long i = static_cast<long>(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < n / width) {
        reinterpret_cast<uint4*>(y)[i] = reinterpret_cast<const uint4*>(x)[i];
    } else if (i == n / width) {
        for (long rest = i * width; rest < n; ++rest) {
            y[rest] = x[rest];
        }
    }
}
