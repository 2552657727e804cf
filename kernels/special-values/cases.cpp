// In binary128 this is also the reference.
#include <math.h>

#define FUNCTION static
#include "cases.h"

void evaluate(int n, const real* pairs, Results* results) {
    for (int i = 0; i < n; ++i) {
        results[i] = results_of(pairs[2 * i], pairs[2 * i + 1]);
    }
}
