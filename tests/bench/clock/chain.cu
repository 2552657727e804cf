// One warp of dependent multiply-adds: its time is a count of cycles, whatever the caches hold.
__global__ void chain(int rounds, real half, real* y) {
    real value = threadIdx.x;
    for (int round = 0; round < rounds; ++round) {
        value = value * half + 1;
    }
    y[threadIdx.x] = value;
}
