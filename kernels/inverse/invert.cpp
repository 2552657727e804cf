#include <math.h>

#define FUNCTION static
#define GLOBAL
#include "gauss_jordan.h"

void invert(int count, const real* a, real* inverse) {
#pragma omp parallel for
    for (long i = 0; i < count; ++i) {
        invert_one(a + 16 * i, inverse + 16 * i);
    }
}
