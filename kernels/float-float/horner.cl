#pragma OPENCL FP_CONTRACT OFF

#define FUNCTION
#define GLOBAL __global
#include "pairs.h"

__kernel void evaluate(int n, __global const real* coefficients, __global const real* x,
                       __global real* y) {
    const int i = get_global_id(0);
    if (i < n) {
        y[i] = polynomial(coefficients, x[i]);
    }
}
