__kernel void difference(int n, __global const float* x, __global float* y) {
    const int i = get_global_id(0);
    if (i < n) y[i] = x[i + 1] - x[i];
}
