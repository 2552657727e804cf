// Sums of the columns (axis 0) or rows (axis 1) of a row-major matrix. A GPU wants neighbouring
// threads to read neighbouring elements, so each kernel suits one axis.

// Suits columns.
__global__ void thread_per_sum(long n, int axis, const real* x, real* sums) {
    const long index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= n) {
        return;
    }
    real sum = 0;
    for (long k = 0; k < n; ++k) {
        sum += x[axis == 0 ? k * n + index : index * n + k];
    }
    sums[index] = sum;
}

// Suits rows. A block is one warp.
__global__ void warp_per_sum(long n, int axis, const real* x, real* sums) {
    const long index = blockIdx.x;
    real sum = 0;
    for (long k = threadIdx.x; k < n; k += 32) {
        sum += x[axis == 0 ? k * n + index : index * n + k];
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(~0u, sum, distance);
    }
    if (threadIdx.x == 0) {
        sums[index] = sum;
    }
}
