// One element of c = a b. Its arithmetic is binary128, and large products are sampled by element.
real product_element(long index, int n, const real* a, const real* b) {
    const long row = index / n;
    const long column = index % n;
    real sum = 0;
    for (long k = 0; k < n; ++k) {
        sum += a[row * n + k] * b[k * n + column];
    }
    return sum;
}
