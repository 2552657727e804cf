#define FUNCTION __device__
#define GLOBAL
#include "gauss_jordan.h"

__global__ void invert(int count, const real* a, real* inverse) {
    const long i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        invert_one(a + 16 * i, inverse + 16 * i);
    }
}
