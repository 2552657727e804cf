// The kernels put out errors, so the ideal answer is zero and the absolute error is the result.
real no_error(long /*index*/) {
    return 0;
}
