real polynomial_element(long i, const real* coefficients, const real* x) {
    real y = 0;
    for (int k = 0; k < 8; ++k) {
        y = y * x[i] + coefficients[k];
    }
    return y;
}
