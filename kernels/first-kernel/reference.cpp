// Element i of the true answer: `real` is binary128 here.
real sum_element(long i, const real* x, const real* y) {
    return x[i] + y[i];
}
