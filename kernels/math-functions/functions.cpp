// The C library's functions. In binary128 this is also the reference.
#include <math.h>

#define FUNCTION static
#include "functions.h"

void evaluate(int n, const real* x, const real* u, const real* p, Results* results) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) {
        results[i] = standard_results(x[i], u[i], p[i]);
    }
}
