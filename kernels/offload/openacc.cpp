// On a GPU a gang is a block and a vector lane a thread. The buffers are there already, so the copy
// clauses copy nothing. On the CPU the pragma is ignored, and one core runs the loop.
void evaluate(int n, const real* coefficients, const real* x, real* y) {
#pragma acc parallel loop gang vector vector_length(256) copyin(coefficients[:8], x[:n])           \
    copyout(y[:n])
    for (int i = 0; i < n; ++i) {
        real sum = coefficients[0];
        for (int k = 1; k < 8; ++k) {
            sum = sum * x[i] + coefficients[k];
        }
        y[i] = sum;
    }
}
