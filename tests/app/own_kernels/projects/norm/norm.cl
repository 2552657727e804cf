kernel void squares(global const float* x, global float* partial, local float* sums, uint n)
{
    const size_t me = get_local_id(0);
    float sum = 0.0f;
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
        sum = mad(x[i], x[i], sum);
    sums[me] = sum;
    for (size_t reach = get_local_size(0) / 2; reach > 0; reach >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < reach)
            sums[me] += sums[me + reach];
    }
    if (me == 0)
        partial[get_group_id(0)] = sums[0];
}
