#include <cmath>

__global__ void activate(float gain, const float* x, float* y, float* thirds, float* doubled)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const float positive = x[i] > 0 ? x[i] : 0.0f;
    const float neighbour = __shfl_xor_sync(0xffffffff, x[i], 1);
    y[i] += gain * std::sqrt(positive) + max(tanhf(neighbour), 0.25f);
    thirds[i] = x[i] / 3;
    if (i % 2 == 0) {
        const float2 pair = reinterpret_cast<const float2*>(x)[i / 2];
        reinterpret_cast<float2*>(doubled)[i / 2] = make_float2(2 * pair.x, pair.y * 2);
    }
}
