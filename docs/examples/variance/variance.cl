// The variance of each row, in one pass.
__kernel void variance(int columns,
                       __global const float* x,
                       __global float* y) {
    const int row = get_global_id(0);
    float sum = 0;
    float squares = 0;
    for (int c = 0; c < columns; ++c) {
        const float value = x[row * columns + c];
        sum += value;
        squares += value * value;
    }
    const float mean = sum / columns;
    y[row] = squares / columns - mean * mean;
}
