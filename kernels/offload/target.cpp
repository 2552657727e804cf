// On a GPU, GCC makes a team a block, a thread a warp, and a simd lane a thread: without `simd`, 31
// threads in 32 would idle. The buffers are on the GPU already, so the map clauses copy nothing.
void evaluate(int n, const real* coefficients, const real* x, real* y) {
#pragma omp target teams distribute parallel for simd map(to                                       \
                                                          : coefficients[:8], x                    \
                                                          [:n]) map(from                           \
                                                                    : y[:n])
    for (int i = 0; i < n; ++i) {
        real sum = coefficients[0];
        for (int k = 1; k < 8; ++k) {
            sum = sum * x[i] + coefficients[k];
        }
        y[i] = sum;
    }
}
