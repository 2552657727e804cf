// IEEE 754 and C fix every one of these results; fast maths gives that up.
// In binary128 this is also the reference.
#include <math.h>

void evaluate(int n, const real* pairs, real* power, real* quotient, real* product,
              real* sign_of_zero, real* minimum, real* maximum, real* minimum_by_comparing,
              real* difference_from_itself) {
    for (int i = 0; i < n; ++i) {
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
