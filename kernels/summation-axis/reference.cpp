real sum_element(long index, int n, int axis, const real* x) {
    real sum = 0;
    for (long k = 0; k < n; ++k) {
        sum += axis == 0 ? x[k * n + index] : x[index * n + k];
    }
    return sum;
}
