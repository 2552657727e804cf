// Cramer's rule, which shares nothing with the kernels and has digits to spare in binary128.
static real cofactor(const real* a, int row, int column) {
    const auto at = [&](int i, int j) { return a[4 * (i + (i >= row)) + j + (j >= column)]; };
    const real minor = at(0, 0) * (at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1)) -
                       at(0, 1) * (at(1, 0) * at(2, 2) - at(1, 2) * at(2, 0)) +
                       at(0, 2) * (at(1, 0) * at(2, 1) - at(1, 1) * at(2, 0));
    return (row + column) % 2 == 0 ? minor : -minor;
}

real inverse_element(long index, const real* matrices) {
    const real* a = matrices + index / 16 * 16;
    real determinant = 0;
    for (int column = 0; column < 4; ++column) {
        determinant += a[column] * cofactor(a, 0, column);
    }
    return cofactor(a, index % 4, index / 4 % 4) / determinant;
}
