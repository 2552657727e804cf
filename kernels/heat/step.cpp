#define FUNCTION static
#define GLOBAL
#include "stencil.h"

void advance(int n, real rate, const real* __restrict u, real* __restrict next) {
#pragma omp parallel for if (n > 128)
    for (int row = 0; row < n; ++row) {
        for (int column = 0; column < n; ++column) {
            next[row * n + column] = next_temperature(n, rate, u, row, column);
        }
    }
}
