// In binary128 the plain loop is exact to far more digits than f64 holds.
void true_sum(int n, const real* x, real* total) {
    for (int i = 0; i < n; ++i) {
        *total += x[i];
    }
}
