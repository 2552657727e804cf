void count_from_five(real* values) {
    for (int i = 0; i < 4; ++i) {
        values[i] = 5 + i;
    }
}

void element(int row, int column, const real* a, const real* b, real* c) {
    c[2 * row + column] = a[2 * row] * b[column] + a[2 * row + 1] * b[2 + column];
}
