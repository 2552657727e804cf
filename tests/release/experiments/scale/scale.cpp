#include "weight.h"

void scale(int n, const real* weights, const real* x, real* y) {
    for (int i = 0; i < n; i += STRIDE) {
        y[i] = weight(weights, i) * x[i];
    }
}
