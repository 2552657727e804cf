real third(long index, const real* x) {
    return 2 * x[index] / 6;
}

void all_thirds(const real* x, real* y) {
    for (int i = 0; i < 2; ++i) {
        y[i] = third(i, x);
    }
}
