// What the three searches share. `real` is f64; each language defines FUNCTION and FROM_BITS.
// The 2^32 bit patterns of f32 fall into 4096 buckets of 2^20.

FUNCTION unsigned inputs_per_bucket(int bits) {
    return bits <= 12 ? 1 : 1u << ((bits < 32 ? bits : 32) - 12);
}

// One pattern from each of the bucket's equal parts, not always the same one.
FUNCTION unsigned bit_pattern(unsigned bucket, unsigned part, int bits) {
    const unsigned width = (1u << 20) / inputs_per_bucket(bits);
    return (bucket << 20) + part * width + (part * 2654435761u >> 12) % width;
}

// The error of TESTED(x) in f32 against TRUSTED(x) in f64, in ULPs as OpenCL defines them.
// ulpbench: keep
FUNCTION real ulp_error(unsigned pattern) {
    const float x = FROM_BITS(pattern);
    const float value = TESTED(x);
    const real truth = TRUSTED((real)x);
    if (isnan(value) || isnan(truth) || isinf(value) || isinf(truth)) {
        const bool agree = isnan(value) ? isnan(truth) : value == (float)truth;
        return agree ? 0 : 1e30;
    }
    int exponent;
    const real fraction = frexp(fabs(truth), &exponent);
    exponent -= fraction == 0.5 ? 2 : 1;
    exponent = truth == 0 || exponent < -126 ? -126 : exponent;
    return ldexp(fabs(value - truth), 23 - exponent);
}
// ulpbench: end
