// One thread for each element. `real` is float in an f32 run and double in an f64 run.
__global__ void add(int n, const real* x, const real* y, real* sum) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        sum[i] = x[i] + y[i];
    }
}
