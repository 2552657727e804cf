// A number held as the unevaluated sum of two reals: with f32, about 48 bits. The rounding error of
// a sum or a product is itself a real, and can be had exactly (Dekker, 1971), provided that the
// compiler neither fuses nor reorders anything. FUNCTION and GLOBAL are each language's qualifiers.
typedef struct {
    real high;
    real low;
} Pair;

FUNCTION Pair exact_sum(real a, real b) {
    const real sum = a + b;
    const real from_b = sum - a;
    const Pair result = {sum, (a - (sum - from_b)) + (b - from_b)};
    return result;
}

FUNCTION Pair add(Pair a, real b) {
    const Pair sum = exact_sum(a.high, b);
    return exact_sum(sum.high, sum.low + a.low);
}

// fma rounds once, after subtracting, so it gives just what the product's rounding lost.
FUNCTION Pair multiply(Pair a, real b) {
    const real product = a.high * b;
    return exact_sum(product, fma(a.low, b, fma(a.high, b, -product)));
}

// Horner's rule for eight coefficients.
FUNCTION real polynomial(GLOBAL const real* coefficients, real x) {
#if PAIRS
    Pair y = {coefficients[0], 0};
    for (int k = 1; k < 8; ++k) {
        y = add(multiply(y, x), coefficients[k]);
    }
    return y.high;
#else
    real y = coefficients[0];
    for (int k = 1; k < 8; ++k) {
        y = fma(y, x, coefficients[k]);
    }
    return y;
#endif
}
