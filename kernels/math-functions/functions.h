// One result for each function. FUNCTION is each language's qualifier.
typedef struct {
    real sin_x, cos_x, tan_x, asin_u, acos_u, atan_x, atan2_ux, sinh_x, cosh_x;
    real tanh_x, asinh_x, atanh_u, exp_x, exp2_x, expm1_u, log_p, log2_p, log10_p;
    real log1p_u, pow_px, x_over_p, sqrt_p, cbrt_x, hypot_xp, erf_u, erfc_u;
} Results;

FUNCTION Results standard_results(real x, real u, real p) {
    Results results;
    results.sin_x = sin(x);
    results.cos_x = cos(x);
    results.tan_x = tan(x);
    results.asin_u = asin(u);
    results.acos_u = acos(u);
    results.atan_x = atan(x);
    results.atan2_ux = atan2(u, x);
    results.sinh_x = sinh(x);
    results.cosh_x = cosh(x);
    results.tanh_x = tanh(x);
    results.asinh_x = asinh(x);
    results.atanh_u = atanh(u);
    results.exp_x = exp(x);
    results.exp2_x = exp2(x);
    results.expm1_u = expm1(u);
    results.log_p = log(p);
    results.log2_p = log2(p);
    results.log10_p = log10(p);
    results.log1p_u = log1p(u);
    results.pow_px = pow(p, x);
    results.x_over_p = x / p;
    results.sqrt_p = sqrt(p);
    results.cbrt_x = cbrt(x);
    results.hypot_xp = hypot(x, p);
    results.erf_u = erf(u);
    results.erfc_u = erfc(u);
    return results;
}
