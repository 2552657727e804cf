#define FUNCTION
#define GLOBAL __global
#include "stencil.h"

__kernel void advance(int n, real rate, __global const real* u, __global real* next) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    if (row < n && column < n) {
        next[row * n + column] = next_temperature(n, rate, u, row, column);
    }
}
