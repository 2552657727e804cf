void chain(int n, int rounds, real factor, const real* x, real* y) {
    for (int i = 0; i < n; ++i) {
        real value = x[i];
        for (int round = 0; round < rounds; ++round) {
            value *= factor;
        }
        y[i] = value;
    }
}
