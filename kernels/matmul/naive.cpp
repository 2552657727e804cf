// The definition of the product, written down. The inner loop walks down a column of b, so it
// uses one number from each cache line that it fetches, and every addition waits for the last.
void multiply(int n, const real* a, const real* b, real* c) {
#pragma omp parallel for
    for (long row = 0; row < n; ++row) {
        for (long column = 0; column < n; ++column) {
            real sum = 0;
            for (long k = 0; k < n; ++k) {
                sum += a[row * n + k] * b[k * n + column];
            }
            c[row * n + column] = sum;
        }
    }
}
