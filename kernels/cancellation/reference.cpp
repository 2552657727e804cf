// The true answers, by formulas that no kernel uses, so that the kernels' logic is checked too.
#include <math.h>

// Welford's recurrence: the mean and the squared deviations are updated sample by sample.
static real variance_of(const real* x, int count) {
    real mean = 0;
    real squares = 0;
    for (int i = 0; i < count; ++i) {
        const real step = x[i] - mean;
        mean += step / (i + 1);
        squares += step * (x[i] - mean);
    }
    return squares / (count - 1);
}

void solve(int n, const real* samples, const real* b, const real* c, real* variance,
           real* small_root) {
    const int count = 32;
    for (long i = 0; i < n; ++i) {
        variance[i] = variance_of(samples + i * count, count);
        // With c = (b sin t)^2, the small root b (1 - cos t) is 2 b sin^2(t / 2).
        const real half_sine = sin(asin(sqrt(c[i]) / b[i]) / 2);
        small_root[i] = 2 * b[i] * half_sine * half_sine;
    }
}
