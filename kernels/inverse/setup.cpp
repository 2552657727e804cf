// Random matrices with a chosen condition number: a = H1 D H2. The reflections H change no lengths,
// and the diagonal of D falls from 1 to 1 / condition.
#include <math.h>

static real reflection(const real* v, int row, int column) {
    const real length_squared = v[0] * v[0] + v[1] * v[1] + v[2] * v[2] + v[3] * v[3];
    return (row == column ? 1 : 0) - 2 * v[row] * v[column] / length_squared;
}

void make_matrices(long count, real condition, const real* mirrors, real* a) {
    const real fall = 1 / cbrt(condition);
    for (long i = 0; i < 16 * count; ++i) {
        const real* v = mirrors + i / 16 * 8;
        real singular_value = 1;
        a[i] = 0;
        for (int k = 0; k < 4; ++k, singular_value *= fall) {
            a[i] += reflection(v, i / 4 % 4, k) * singular_value * reflection(v + 4, k, i % 4);
        }
    }
}
