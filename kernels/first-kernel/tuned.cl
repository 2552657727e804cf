// Four elements for each work-item. A GPU's memory is fast but far away, so it is kept busy only by
// many bytes on their way at once, and wide loads are the cheapest way to ask for more.
__kernel void add(int n, __global const real* x, __global const real* y, __global real* sum) {
    const int i = get_global_id(0);
    if (i < n / 4) {
        ((__global real4*)sum)[i] = ((__global const real4*)x)[i] + ((__global const real4*)y)[i];
    } else if (i == n / 4) {
        for (int rest = 4 * i; rest < n; ++rest) {
            sum[rest] = x[rest] + y[rest];
        }
    }
}
