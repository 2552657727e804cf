#define FUNCTION __device__
#define GLOBAL
#include "formulas.h"

__global__ void solve_naively(int n, const real* samples, const real* b, const real* c,
                              real* variance, real* small_root) {
    const long i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        variance[i] = naive_variance(samples + i * SAMPLES);
        small_root[i] = naive_root(b[i], c[i]);
    }
}

__global__ void solve_stably(int n, const real* samples, const real* b, const real* c,
                             real* variance, real* small_root) {
    const long i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        variance[i] = stable_variance(samples + i * SAMPLES);
        small_root[i] = stable_root(b[i], c[i]);
    }
}
