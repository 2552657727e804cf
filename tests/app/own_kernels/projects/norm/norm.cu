#include <cstdio>

namespace blas {

// Written for warps that run in step: a scan, so each lane reads one that writes before it.
template <typename T>
__device__ void scan_warp(volatile T* sums, unsigned lane)
{
    for (unsigned reach = 1; reach < 32; reach *= 2)
        if (lane >= reach)
            sums[lane] += sums[lane - reach];
}

template <typename T, int BLOCK>
__global__ void squares(const T* x, T* partial, int n)
{
    static_assert(sizeof(T) <= 8, "float or double");
    extern __shared__ unsigned char memory[];
    T* sums = reinterpret_cast<T*>(memory);
    T sum = 0;
    for (int i = blockIdx.x * BLOCK + threadIdx.x; i < n; i += gridDim.x * BLOCK)
        sum += x[i] * x[i];
    sums[threadIdx.x] = sum;
#pragma unroll
    for (int reach = BLOCK / 2; reach >= 32; reach /= 2) {
        __syncthreads();
        if (threadIdx.x < reach)
            sums[threadIdx.x] += sums[threadIdx.x + reach];
    }
    __syncthreads();
    if (threadIdx.x >= 32)
        return;
    scan_warp(sums, threadIdx.x);
    __syncwarp();
    if (threadIdx.x == 0)
        partial[blockIdx.x] = sums[31];
}

template __global__ void squares<float, 256>(const float*, float*, int);
template __global__ void squares<double, 256>(const double*, double*, int);

} // namespace blas

__device__ __forceinline__ float square(float x) { return __fmul_rn(x, x); }
__device__ __forceinline__ double square(double x) { return __dmul_rn(x, x); }

__global__ void squares_shuffled(const float* x, float* total, int n)
{
    __shared__ float warps[32];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = i < n ? square(x[i]) : 0.f;
    for (int reach = warpSize / 2; reach > 0; reach /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, reach);
    if (threadIdx.x % warpSize == 0)
        warps[threadIdx.x / warpSize] = sum;
    __syncthreads();
    const unsigned few = __ballot_sync(0xffffffff, threadIdx.x < 4);
    if (threadIdx.x < 4) {
        sum = threadIdx.x < blockDim.x / warpSize ? warps[threadIdx.x] : 0.f;
        sum += __shfl_xor_sync(few, sum, 1);
        sum += __shfl_xor_sync(few, sum, 2);
        if (threadIdx.x == 3)
            atomicAdd(total, sum);
    }
}
