// 16 bytes for each thread. A GPU's memory is fast but far away, so it is kept busy only by many
// bytes on their way at once, and wide loads are the cheapest way to ask for more.
constexpr int width = 16 / sizeof(real);

struct alignas(16) Chunk {
    real values[width];
};

__global__ void add(int n, const real* x, const real* y, real* sum) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n / width) {
        Chunk chunk = reinterpret_cast<const Chunk*>(x)[i];
        const Chunk other = reinterpret_cast<const Chunk*>(y)[i];
        for (int j = 0; j < width; ++j) {
            chunk.values[j] += other.values[j];
        }
        reinterpret_cast<Chunk*>(sum)[i] = chunk;
    } else if (i == n / width) {
        for (int rest = width * i; rest < n; ++rest) {
            sum[rest] = x[rest] + y[rest];
        }
    }
}
