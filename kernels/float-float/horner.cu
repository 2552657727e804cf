#define FUNCTION __device__
#define GLOBAL
#include "pairs.h"

__global__ void evaluate(int n, const real* coefficients, const real* x, real* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        y[i] = polynomial(coefficients, x[i]);
    }
}
