#define FUNCTION __device__
#define GLOBAL
#include "stencil.h"

__global__ void advance(int n, real rate, const real* u, real* next) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < n && column < n) {
        next[row * n + column] = next_temperature(n, rate, u, row, column);
    }
}
