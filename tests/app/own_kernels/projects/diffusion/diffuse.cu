#include <cmath>
#include <cuda_runtime.h>
#include <stdio.h>
#include <vector>

#include "grid.inc"

#define CHECK(call) \
    do { if ((call) != cudaSuccess) { fprintf(stderr, "line %d\n", __LINE__); exit(1); } } while (0)

typedef float scalar;

__global__ void __launch_bounds__(32)
diffuse(int nx, int ny, int nz, scalar rate, unsigned step, const scalar* __restrict__ u, scalar* next)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int z = blockIdx.z;
    if (x >= nx || y >= ny)
        return;
    const scalar here = __ldg(&u[AT(x, y, z)]);
    const scalar exp = __expf(-1.0f * step);
    next[AT(x, y, z)] = fmaf(rate, NEIGHBOURS(u, x, y, z) - 6.f * here, here) + SOURCE * exp;
}

int main()
{
    std::vector<scalar> host(64 * 64 * 64, 1.0f);
    scalar *u, *next;
    CHECK(cudaMalloc(&u, host.size() * sizeof(scalar)));
    CHECK(cudaMalloc(&next, host.size() * sizeof(scalar)));
    CHECK(cudaMemcpy(u, host.data(), host.size() * sizeof(scalar), cudaMemcpyHostToDevice));
    diffuse<<<dim3(8, 16, 64), dim3(8, 4)>>>(64, 64, 64, 0.1f, 0, u, next);
    CHECK(cudaDeviceSynchronize());
    printf("done\n");
}
