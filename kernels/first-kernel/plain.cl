// One work-item for each element. `real` is float in an f32 run and double in an f64 run.
__kernel void add(int n, __global const real* x, __global const real* y, __global real* sum) {
    const int i = get_global_id(0);
    if (i < n) {
        sum[i] = x[i] + y[i];
    }
}
