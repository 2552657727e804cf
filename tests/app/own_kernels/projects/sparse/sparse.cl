__kernel void bump(__global float* x)
{
    x[get_global_id(0)] = 1 + sinpi((float)get_global_id(0) / get_global_size(0));
}

__kernel void multiply(__global const int* starts, __global const ushort* columns,
                       __global const float* values, __global const float* x, __global float* y)
{
    const int row = get_global_id(0);
    float sum = 0;
    for (int k = starts[row]; k < starts[row + 1]; ++k)
        sum += values[k] * x[columns[k]];
    y[row] = sum;
}
