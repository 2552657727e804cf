#define AT(array, i) (array[i])

float positive(__global const float* x)
{
    return *x > 0 ? x[0] : 0;
}

__kernel void activate(float gain, __global const float* restrict x, __global float* y,
                       __global float* thirds, __global float* doubled, __local float* tile)
{
    const int i = get_global_id(0), me = get_local_id(0);
    tile[me] = AT(x, i);
    barrier(CLK_LOCAL_MEM_FENCE);
    AT(y, i) += gain * sqrt(positive(&x[i])) + fmax(tanh(tile[me ^ 1]), 0.25f);
    __global float *const third = thirds + i, *pair = doubled + i;
    *third = *(x + i) / 3;
    if (i % 8 == 0) {
        *(__global float4*)pair = 2.0f * ((__global const float4*)x)[i / 4];
        vstore4(2.0f * vload4(1, x + i), 1, pair);
    }
}
