// Two formulas that subtract nearly equal numbers, each beside one that does not. The subtraction
// itself is exact: it only lays bare the rounding of its operands.
// FUNCTION and GLOBAL are each language's qualifiers.
#define SAMPLES 32

// The mean of the squares less the square of the mean. Both are near offset^2.
FUNCTION real naive_variance(GLOBAL const real* x) {
    real sum = 0;
    real squares = 0;
    for (int i = 0; i < SAMPLES; ++i) {
        sum += x[i];
        squares += x[i] * x[i];
    }
    return (squares - sum * sum / SAMPLES) / (SAMPLES - 1);
}

// Two passes: deviations are taken before squaring. Their sum corrects for the mean's own error.
FUNCTION real stable_variance(GLOBAL const real* x) {
    real mean = 0;
    for (int i = 0; i < SAMPLES; ++i) {
        mean += x[i] / SAMPLES;
    }
    real sum = 0;
    real squares = 0;
    for (int i = 0; i < SAMPLES; ++i) {
        sum += x[i] - mean;
        squares += (x[i] - mean) * (x[i] - mean);
    }
    return (squares - sum * sum / SAMPLES) / (SAMPLES - 1);
}

// For a large b the square root is nearly b.
FUNCTION real naive_root(real b, real c) {
    return b - sqrt(b * b - c);
}

// The roots multiply to c, and the large one needs no subtraction.
FUNCTION real stable_root(real b, real c) {
    return c / (b + sqrt(b * b - c));
}
