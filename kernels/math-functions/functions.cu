// With NATIVE, the functions that have a shortcut in the hardware use it.
#define FUNCTION __device__
#include "functions.h"

__global__ void evaluate(int n, const real* x, const real* u, const real* p, Results* all_results) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) {
        return;
    }
    Results results = standard_results(x[i], u[i], p[i]);
#if NATIVE
    results.sin_x = __sinf(x[i]);
    results.cos_x = __cosf(x[i]);
    results.tan_x = __tanf(x[i]);
    results.exp_x = __expf(x[i]);
    results.log_p = __logf(p[i]);
    results.log2_p = __log2f(p[i]);
    results.log10_p = __log10f(p[i]);
    results.pow_px = __powf(p[i], x[i]);
    results.x_over_p = __fdividef(x[i], p[i]);
#endif
    all_results[i] = results;
}
