void variance(int n, const float* x, float* result) {
    float sum = 0, squares = 0;
    for (int i = 0; i < n; ++i) {
        sum += x[i];
        squares += x[i] * x[i];
    }
    *result = squares / n - (sum / n) * (sum / n);
}
