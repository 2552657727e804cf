// Two passes: the sums of the stretches, then each stretch from the sum before it.
void scan(int n, const real* x, real* y) {
    real totals[4] = {};
    const int stretch = (n + 3) / 4;
#pragma omp parallel
    {
#pragma omp for nowait
        for (int part = 0; part < 4; ++part) {
            for (int i = part * stretch; i < n && i < (part + 1) * stretch; ++i) {
                totals[part] += x[i];
            }
        }
#pragma omp barrier
#pragma omp for
        for (int part = 0; part < 4; ++part) {
            real sum = 0;
            for (int before = 0; before < part; ++before) {
                sum += totals[before];
            }
            for (int i = part * stretch; i < n && i < (part + 1) * stretch; ++i) {
                sum += x[i];
                y[i] = sum;
            }
        }
    }
}

// Seven taps. Past its ends, x is zero.
void filter(int n, const real* weights, const real* x, real* y) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) {
        real sum = 0;
        for (int tap = 0; tap < 7; ++tap) {
            const int from = i + tap - 3;
            if (from >= 0 && from < n) {
                sum += weights[tap] * x[from];
            }
        }
        y[i] = sum;
    }
}
