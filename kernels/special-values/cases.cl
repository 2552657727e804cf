#define FUNCTION
#include "cases.h"

__kernel void evaluate(int n, __global const real* pairs, __global Results* results) {
    const int i = get_global_id(0);
    if (i < n) {
        results[i] = results_of(pairs[2 * i], pairs[2 * i + 1]);
    }
}
