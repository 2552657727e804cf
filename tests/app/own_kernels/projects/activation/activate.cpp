#include <cmath>

void activate(float gain, const float* x, float* y, float* thirds, float* doubled, int n) {
    for (int i = 0; i < n; ++i) {
        const float positive = x[i] > 0 ? x[i] : 0;
        y[i] += gain * std::sqrt(positive) + fmax(tanh(x[i ^ 1]), 0.25f);
        thirds[i] = x[i] / 3;
        doubled[i] = 2 * x[i];
    }
}
