constexpr int radius = 8;
constexpr int side = 16 + 2 * radius;

__global__ void convolve(int n, const float* image, const float* filter, float* blurred) {
    __shared__ float tile[side][side];
    for (int i = threadIdx.y * 16 + threadIdx.x; i < side * side; i += 256) {
        const int x = min(max(int(blockIdx.x) * 16 + i % side - radius, 0), n - 1);
        const int y = min(max(int(blockIdx.y) * 16 + i / side - radius, 0), n - 1);
        tile[i / side][i % side] = image[y * n + x];
    }
    __syncthreads();
    float sum = 0;
    for (int down = 0; down <= 2 * radius; ++down) {
        for (int across = 0; across <= 2 * radius; ++across) {
            sum += tile[threadIdx.y + down][threadIdx.x + across] *
                   filter[down * (2 * radius + 1) + across];
        }
    }
    blurred[(blockIdx.y * 16 + threadIdx.y) * n + blockIdx.x * 16 + threadIdx.x] = sum;
}

__global__ void relax(int n, const float* u, float* next) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int i = y * n + x;
    const bool is_inside = x > 0 && y > 0 && x < n - 1 && y < n - 1;
    next[i] = is_inside ? u[i] + 0.2f * (u[i - 1] + u[i + 1] + u[i - n] + u[i + n] - 4 * u[i]) : u[i];
}
