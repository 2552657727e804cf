#include <hip/hip_runtime.h>

// One wavefront adds up n values.
__global__ void total(int n, const float* x, float* y) {
    float sum = 0;
    for (int i = threadIdx.x; i < n; i += warpSize) sum += x[i];
    for (int by = 16; by > 0; by /= 2) sum += __shfl_down(sum, by);
    if (threadIdx.x == 0) *y = sum;
}
