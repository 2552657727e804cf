real reversed(long index, long n, const real* x) {
    return x[n - 1 - index];
}
