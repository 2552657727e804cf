real copied_element(long i, const real* x) {
    return x[i];
}
