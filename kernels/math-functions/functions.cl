// OpenCL promises nothing about the accuracy of native_ functions.
#define FUNCTION
#include "functions.h"

__kernel void evaluate(int n, __global const real* x, __global const real* u,
                       __global const real* p, __global Results* all_results) {
    const int i = get_global_id(0);
    if (i >= n) {
        return;
    }
    Results results = standard_results(x[i], u[i], p[i]);
#if NATIVE
    results.sin_x = native_sin(x[i]);
    results.cos_x = native_cos(x[i]);
    results.tan_x = native_tan(x[i]);
    results.exp_x = native_exp(x[i]);
    results.exp2_x = native_exp2(x[i]);
    results.log_p = native_log(p[i]);
    results.log2_p = native_log2(p[i]);
    results.log10_p = native_log10(p[i]);
    results.pow_px = native_powr(p[i], x[i]);
    results.x_over_p = native_divide(x[i], p[i]);
    results.sqrt_p = native_sqrt(p[i]);
#endif
    all_results[i] = results;
}
