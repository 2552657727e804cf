#define FUNCTION __device__
#define GLOBAL
#include "nearest.h"

__global__ void search(int points, int queries, const real* cloud, const real* query,
                       int* nearest) {
    const long i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < queries) {
        nearest[i] = find_nearest(points, cloud, query + i * DIMENSIONS);
    }
}
