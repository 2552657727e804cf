// Row r has the entries from row_offsets[r] up to row_offsets[r + 1].
void by_rows(int rows, const int* row_offsets, const int* columns, const real* values,
             const real* x, real* y) {
#pragma omp parallel for schedule(guided, 256) if (rows > 2000)
    for (int row = 0; row < rows; ++row) {
        real sum = 0;
        for (int entry = row_offsets[row]; entry < row_offsets[row + 1]; ++entry) {
            sum += values[entry] * x[columns[entry]];
        }
        y[row] = sum;
    }
}
