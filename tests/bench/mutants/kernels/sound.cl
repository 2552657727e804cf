// Groups have 64 work-items.

// A group for each row.
__kernel void softmax(int rows, int n, __global const real* x, __global real* y) {
    __local real parts[64];
    const int item = get_local_id(0);
    const int first = get_group_id(0) * n;
    real top = -INFINITY;
    for (int i = item; i < n; i += 64) {
        top = fmax(top, x[first + i]);
    }
    parts[item] = top;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int other = 0; other < 64; ++other) {
        top = fmax(top, parts[other]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    real sum = 0;
    for (int i = item; i < n; i += 64) {
        sum += exp(x[first + i] - top);
    }
    parts[item] = sum;
    for (int stride = 32; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < stride) {
            parts[item] += parts[item + stride];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = item; i < n; i += 64) {
        y[first + i] = exp(x[first + i] - top) / parts[0];
    }
}

// One group goes through x, and carries the sum from stretch to stretch.
__kernel void scan(int n, __global const real* x, __global real* y) {
    __local real sums[64];
    const int item = get_local_id(0);
    real carry = 0;
    for (int first = 0; first < n; first += 64) {
        const int i = first + item;
        sums[item] = i < n ? x[i] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int distance = 1; distance < 64; distance *= 2) {
            const real before = item >= distance ? sums[item - distance] : 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            sums[item] += before;
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        if (i < n) {
            y[i] = carry + sums[item];
        }
        carry += sums[63];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

// Seven taps, from a tile with a rim of three. Past its ends, x is zero.
__kernel void filter(int n, __global const real* weights, __global const real* x,
                     __global real* y) {
    __local real tile[70];
    const int item = get_local_id(0);
    const int first = get_group_id(0) * 64;
    for (int slot = item; slot < 70; slot += 64) {
        const int from = first + slot - 3;
        tile[slot] = from >= 0 && from < n ? x[from] : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    real sum = 0;
    for (int tap = 0; tap < 7; ++tap) {
        sum += weights[tap] * tile[item + tap];
    }
    if (first + item < n) {
        y[first + item] = sum;
    }
}
