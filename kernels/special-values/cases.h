// IEEE 754 and C fix every one of these results; fast maths gives that up.
// FUNCTION is each language's qualifier.
typedef struct {
    real power, quotient, product, sign_of_zero;
    real minimum, maximum, minimum_by_comparing, difference_from_itself;
} Results;

FUNCTION Results results_of(real x, real y) {
    Results results;
    results.power = pow(x, y);
    results.quotient = x / y;
    results.product = x * y;
    results.sign_of_zero = x * y == 0 ? copysign((real)1, x * y) : 0;
    results.minimum = fmin(x, y);
    results.maximum = fmax(x, y);
    results.minimum_by_comparing = x < y ? x : y;
    results.difference_from_itself = x - x;
    return results;
}
