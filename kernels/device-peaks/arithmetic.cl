// Arithmetic rate: ROUNDS multiply-adds on each element, in registers. A multiply-add takes several
// cycles, so a work-item keeps CHAINS independent vectors of WIDTH going.
#define JOIN(name, width) name##width
#define WITH_WIDTH(name, width) JOIN(name, width)
typedef WITH_WIDTH(real, WIDTH) vector;

__kernel void multiply_add(long n, real factor, real term, __global const real* x,
                           __global real* y) {
    const long first = get_global_id(0) * CHAINS * WIDTH;
    if (first + CHAINS * WIDTH > n) {
        for (long i = first; i < n; ++i) {
            real value = x[i];
            for (int round = 0; round < ROUNDS; ++round) {
                value = value * factor + term;
            }
            y[i] = value;
        }
        return;
    }
    vector values[CHAINS];
#pragma unroll
    for (int chain = 0; chain < CHAINS; ++chain) {
        values[chain] = ((__global const vector*)(x + first))[chain];
    }
#pragma unroll UNROLL
    for (int round = 0; round < ROUNDS; ++round) {
#pragma unroll
        for (int chain = 0; chain < CHAINS; ++chain) {
            values[chain] = values[chain] * factor + term;
        }
    }
#pragma unroll
    for (int chain = 0; chain < CHAINS; ++chain) {
        ((__global vector*)(y + first))[chain] = values[chain];
    }
}
