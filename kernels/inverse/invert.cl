#define FUNCTION
#define GLOBAL __global
#include "gauss_jordan.h"

__kernel void invert(int count, __global const real* a, __global real* inverse) {
    const long i = get_global_id(0);
    if (i < count) {
        invert_one(a + 16 * i, inverse + 16 * i);
    }
}
