void thirds(const real* x, real* y) {
    y[0] = x[0] / 3;
    y[1] = x[1] / 3;
}
