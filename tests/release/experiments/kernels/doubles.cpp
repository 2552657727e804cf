void product(const double* a, const double* b, double* c) {
    for (int i = 0; i < 4; ++i) {
        c[i] = a[i / 2 * 2] * b[i % 2] + a[i / 2 * 2 + 1] * b[2 + i % 2];
    }
}
