void wide_literal(const real* x, real* y) {
    y[0] = x[0] * 2.000000001;
    y[1] = x[1] * 2;
}
