#define FUNCTION
#define GLOBAL __global
#include "formulas.h"

__kernel void solve_naively(int n, __global const real* samples, __global const real* b,
                            __global const real* c, __global real* variance,
                            __global real* small_root) {
    const long i = get_global_id(0);
    if (i < n) {
        variance[i] = naive_variance(samples + i * SAMPLES);
        small_root[i] = naive_root(b[i], c[i]);
    }
}

__kernel void solve_stably(int n, __global const real* samples, __global const real* b,
                           __global const real* c, __global real* variance,
                           __global real* small_root) {
    const long i = get_global_id(0);
    if (i < n) {
        variance[i] = stable_variance(samples + i * SAMPLES);
        small_root[i] = stable_root(b[i], c[i]);
    }
}
