#include <math.h>

#define FUNCTION static
#define GLOBAL
#include "pairs.h"

void evaluate(int n, const real* coefficients, const real* x, real* __restrict y) {
    for (int i = 0; i < n; ++i) {
        y[i] = polynomial(coefficients, x[i]);
    }
}
