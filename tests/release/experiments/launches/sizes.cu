__constant__ real scale[1];

__global__ void report(real* sizes) {
    extern __shared__ real shared[];
    if (blockIdx.x == 0 && threadIdx.x == 0) {
        shared[0] = gridDim.x * blockDim.x;
        sizes[0] = scale[0] * shared[0];
        sizes[1] = blockDim.x;
    }
}
