#include <math.h>

// Each step waits for the last, so speed comes only from doing many values of x at once.
#define FUNCTION [[gnu::always_inline]] inline
#define GLOBAL
#include "pairs.h"

void evaluate(int n, const real* coefficients, const real* x, real* __restrict y) {
#pragma omp simd
    for (int i = 0; i < n; ++i) {
        y[i] = polynomial(coefficients, x[i]);
    }
}
