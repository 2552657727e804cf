__kernel void chain(int rounds, real factor, __global const real* x, __global real* y) {
    real value = x[get_global_id(0)];
    for (int round = 0; round < rounds; ++round) {
        value *= factor;
    }
    y[get_global_id(0)] = value;
}
