// The loop is gone: the launch makes one work-item for each i.
__kernel void evaluate(int n, __global const real* coefficients, __global const real* x,
                       __global real* y) {
    const int i = get_global_id(0);
    if (i < n) {
        real sum = coefficients[0];
        for (int k = 1; k < 8; ++k) {
            sum = sum * x[i] + coefficients[k];
        }
        y[i] = sum;
    }
}
