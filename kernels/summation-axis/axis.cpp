// Sums of the columns (axis 0) or rows (axis 1) of a row-major matrix, on one core.

// Finishes one sum before it starts the next. Down a column, that is one number a cache line.
void one_by_one(long n, int axis, const real* x, real* sums) {
    for (long index = 0; index < n; ++index) {
        real sum = 0;
        for (long k = 0; k < n; ++k) {
            sum += axis == 0 ? x[k * n + index] : x[index * n + k];
        }
        sums[index] = sum;
    }
}

// Reads the matrix in the order in which it lies, whichever the axis.
void memory_order(long n, int axis, const real* x, real* sums) {
    for (long index = 0; index < n; ++index) {
        sums[index] = 0;
    }
    for (long row = 0; row < n; ++row, x += n) {
        if (axis == 0) {
            for (long column = 0; column < n; ++column) {
                sums[column] += x[column];
            }
            continue;
        }
        real sum = 0;
#pragma omp simd reduction(+ : sum)
        for (long column = 0; column < n; ++column) {
            sum += x[column];
        }
        sums[row] = sum;
    }
}
