real product_element(long index, const real* a, const real* b) {
    const long first = index / 16 * 16;
    real sum = 0;
    for (int k = 0; k < 4; ++k) {
        sum += a[index / 4 * 4 + k] * b[first + 4 * k + index % 4];
    }
    return sum;
}
