real row_product(long row, const int* row_offsets, const int* columns, const real* values,
                 const real* x) {
    real sum = 0;
    for (int entry = row_offsets[row]; entry < row_offsets[row + 1]; ++entry) {
        sum += values[entry] * x[columns[entry]];
    }
    return sum;
}
