__kernel void reverse(long n, __global const uchar* x, __global uchar* y) {
    const long i = get_global_id(0);
    if (i < n) {
        y[i] = x[n - 1 - i];
    }
}
