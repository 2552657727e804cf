#include <math.h>

#define FUNCTION static
#define GLOBAL
#include "formulas.h"

void solve_naively(int n, const real* samples, const real* b, const real* c, real* variance,
                   real* small_root) {
    for (long i = 0; i < n; ++i) {
        variance[i] = naive_variance(samples + i * SAMPLES);
        small_root[i] = naive_root(b[i], c[i]);
    }
}

void solve_stably(int n, const real* samples, const real* b, const real* c, real* variance,
                  real* small_root) {
    for (long i = 0; i < n; ++i) {
        variance[i] = stable_variance(samples + i * SAMPLES);
        small_root[i] = stable_root(b[i], c[i]);
    }
}
