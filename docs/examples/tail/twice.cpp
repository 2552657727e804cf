void twice(int n, const float* x, float* y) {
    for (int i = 0; i + 4 <= n; i += 4) {
        for (int lane = 0; lane < 4; ++lane) {
            y[i + lane] = 2 * x[i + lane];
        }
    }
}
