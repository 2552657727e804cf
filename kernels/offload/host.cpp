// The loop is shared among the CPU's cores, and each core's share among its vector lanes.
void evaluate(int n, const real* coefficients, const real* x, real* y) {
#pragma omp parallel for simd if (parallel : n > 30000)
    for (int i = 0; i < n; ++i) {
        real sum = coefficients[0];
        for (int k = 1; k < 8; ++k) {
            sum = sum * x[i] + coefficients[k];
        }
        y[i] = sum;
    }
}
