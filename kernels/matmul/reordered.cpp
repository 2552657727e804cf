// The naive loops in another order. The inner one now runs along rows of b and c, so every cache
// line is used whole, no addition waits for another, and the compiler can use vector instructions.
void multiply(int n, const real* __restrict a, const real* __restrict b, real* __restrict c) {
#pragma omp parallel for
    for (long row = 0; row < n; ++row) {
        for (long column = 0; column < n; ++column) {
            c[row * n + column] = 0;
        }
        for (long k = 0; k < n; ++k) {
            for (long column = 0; column < n; ++column) {
                c[row * n + column] += a[row * n + k] * b[k * n + column];
            }
        }
    }
}
