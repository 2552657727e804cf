#define RADIUS 2

__constant__ real c_weights[2 * RADIUS + 1];

__global__ void blur_rows(const float* picture, real* blurred, int width)
{
    extern __shared__ real row[];
    const int x = threadIdx.x;
    if (x >= width)
        return;
    row[x] = picture[blockIdx.x * width + x];
    __syncthreads();
    real sum = 0;
    for (int k = -RADIUS; k <= RADIUS; k++)
        sum += c_weights[RADIUS + k] * row[min(max(x + k, 0), width - 1)];
    blurred[blockIdx.x * width + x] = sum;
}
