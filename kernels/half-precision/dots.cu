// The data is `real` either way. SUM is the type that the products are made and added in.
__global__ void dots(int length, int count, const real* weights, const real* x, real* y) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (column >= count) {
        return;
    }
    SUM sum = 0;
    for (long k = 0; k < length; ++k) {
        sum += (SUM)weights[k * count + column] * (SUM)x[k];
    }
    y[column] = (real)sum;
}
