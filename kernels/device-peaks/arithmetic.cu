// Arithmetic rate: ROUNDS multiply-adds on each element, in registers. A multiply-add takes several
// cycles, so a thread keeps CHAINS independent ones going. Tensor cores are not used.
__global__ void multiply_add(long n, real factor, real term, const real* x, real* y) {
    const long first = static_cast<long>(blockIdx.x) * blockDim.x * CHAINS + threadIdx.x;
    real values[CHAINS];
#pragma unroll
    for (int chain = 0; chain < CHAINS; ++chain) {
        values[chain] = x[min(first + chain * blockDim.x, n - 1)];
    }
#pragma unroll 64
    for (int round = 0; round < ROUNDS; ++round) {
#pragma unroll
        for (int chain = 0; chain < CHAINS; ++chain) {
            values[chain] = values[chain] * factor + term;
        }
    }
#pragma unroll
    for (int chain = 0; chain < CHAINS; ++chain) {
        if (first + chain * blockDim.x < n) {
            y[first + chain * blockDim.x] = values[chain];
        }
    }
}
