// The loop is gone: the launch makes one thread for each i.
__global__ void evaluate(int n, const real* coefficients, const real* x, real* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        real sum = coefficients[0];
        for (int k = 1; k < 8; ++k) {
            sum = sum * x[i] + coefficients[k];
        }
        y[i] = sum;
    }
}
