#define FUNCTION __device__
#define FROM_BITS __uint_as_float
#include "ulp_error.h"

// A block of 64 searches one bucket.
__global__ void search(int bits, real* worst_ulp) {
    __shared__ real worsts[64];
    real worst = 0;
    for (unsigned part = threadIdx.x; part < inputs_per_bucket(bits); part += 64) {
        worst = fmax(worst, ulp_error(bit_pattern(blockIdx.x, part, bits)));
    }
    worsts[threadIdx.x] = worst;
    __syncthreads();
    if (threadIdx.x == 0) {
        for (int other = 1; other < 64; ++other) {
            worst = fmax(worst, worsts[other]);
        }
        worst_ulp[blockIdx.x] = worst;
    }
}
