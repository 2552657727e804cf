// IEEE 754 and C fix every one of these results; fast maths gives that up.
__kernel void evaluate(int n, __global const real* pairs, __global real* power,
                       __global real* quotient, __global real* product, __global real* sign_of_zero,
                       __global real* minimum, __global real* maximum,
                       __global real* minimum_by_comparing, __global real* difference_from_itself) {
    const int i = get_global_id(0);
    if (i < n) {
        const real x = pairs[2 * i];
        const real y = pairs[2 * i + 1];
        power[i] = pow(x, y);
        quotient[i] = x / y;
        product[i] = x * y;
        sign_of_zero[i] = x * y == 0 ? copysign((real)1, x * y) : 0;
        minimum[i] = fmin(x, y);
        maximum[i] = fmax(x, y);
        minimum_by_comparing[i] = x < y ? x : y;
        difference_from_itself[i] = x - x;
    }
}
