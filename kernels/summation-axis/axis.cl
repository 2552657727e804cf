// Sums of the columns (axis 0) or rows (axis 1) of a row-major matrix. A GPU wants neighbouring
// work-items to read neighbouring elements, so each kernel suits one axis.

// Suits columns.
__kernel void item_per_sum(long n, int axis, __global const real* x, __global real* sums) {
    const long index = get_global_id(0);
    if (index >= n) {
        return;
    }
    real sum = 0;
    for (long k = 0; k < n; ++k) {
        sum += x[axis == 0 ? k * n + index : index * n + k];
    }
    sums[index] = sum;
}

// Suits rows. Groups have 32 work-items.
__kernel void group_per_sum(long n, int axis, __global const real* x, __global real* sums) {
    __local real partials[32];
    const long index = get_group_id(0);
    const int item = get_local_id(0);
    real sum = 0;
    for (long k = item; k < n; k += 32) {
        sum += x[axis == 0 ? k * n + index : index * n + k];
    }
    partials[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0) {
        for (int other = 1; other < 32; ++other) {
            sum += partials[other];
        }
        sums[index] = sum;
    }
}
