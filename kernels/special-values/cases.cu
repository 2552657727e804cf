#define FUNCTION __device__
#include "cases.h"

__global__ void evaluate(int n, const real* pairs, Results* results) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        results[i] = results_of(pairs[2 * i], pairs[2 * i + 1]);
    }
}
