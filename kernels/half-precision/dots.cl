// The data is `real` either way. SUM is the type that the products are made and added in.
__kernel void dots(int length, int count, __global const real* weights, __global const real* x,
                   __global real* y) {
    const int column = get_global_id(0);
    if (column >= count) {
        return;
    }
    SUM sum = 0;
    for (long k = 0; k < length; ++k) {
        sum += (SUM)weights[k * count + column] * (SUM)x[k];
    }
    y[column] = (real)sum;
}
