// Memory bandwidth: each work-item copies 16 bytes, and its neighbour the next 16.
#define WIDTH (16 / REAL_BYTES)

__kernel void copy(long n, __global const real* x, __global real* y) {
    const long i = get_global_id(0);
    if (i < n / WIDTH) {
        ((__global uint4*)y)[i] = ((__global const uint4*)x)[i];
    } else if (i == n / WIDTH) {
        for (long rest = i * WIDTH; rest < n; ++rest) {
            y[rest] = x[rest];
        }
    }
}
