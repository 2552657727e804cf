// A row of c is a sum of the rows of b, each scaled by an element of a: four vector multiply-adds.
typedef real Row __attribute__((vector_size(4 * sizeof(real)), may_alias));

void vectors(int count, const real* a, const real* b, real* c) {
#pragma omp parallel for if (count > 2000)
    for (long row = 0; row < 4L * count; ++row) {
        const real* scales = a + 4 * row;
        const Row* rows = reinterpret_cast<const Row*>(b) + row / 4 * 4;
        reinterpret_cast<Row*>(c)[row] =
            scales[0] * rows[0] + scales[1] * rows[1] + scales[2] * rows[2] + scales[3] * rows[3];
    }
}
