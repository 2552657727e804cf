// A matrix product, four columns at a time.
void product(int n, int rounds, const real* x, const real* identity, real* y) {
    for (int round = 0; round < rounds; ++round) {
        for (int row = 0; row < n; ++row) {
            for (int column = 0; column < n; column += 4) {
                real sums[4] = {};
                for (int k = 0; k < n; ++k) {
                    for (int j = 0; j < 4; ++j) {
                        sums[j] += x[row * n + k] * identity[k * n + column + j];
                    }
                }
                for (int j = 0; j < 4; ++j) {
                    y[row * n + column + j] = sums[j];
                }
            }
        }
    }
}

// The hardest case: stores to the first cache bound it, so a neighbour on the core can halve its
// speed.
void stores(int n, int rounds, real factor, const real* x, real* y) {
    for (int i = 0; i < n; ++i) {
        y[i] = x[i];
    }
    for (int round = 0; round < rounds; ++round) {
        for (int i = 0; i < n; ++i) {
            y[i] *= factor;
        }
    }
}
