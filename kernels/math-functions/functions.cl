// One output for each function. OpenCL promises nothing about the accuracy of native_ functions.
__kernel void evaluate(
    int n, __global const real* xs, __global const real* us, __global const real* ps,
    __global real* sin_x, __global real* cos_x, __global real* tan_x, __global real* asin_u,
    __global real* acos_u, __global real* atan_x, __global real* atan2_ux, __global real* sinh_x,
    __global real* cosh_x, __global real* tanh_x, __global real* asinh_x, __global real* atanh_u,
    __global real* exp_x, __global real* exp2_x, __global real* expm1_u, __global real* log_p,
    __global real* log2_p, __global real* log10_p, __global real* log1p_u, __global real* pow_px,
    __global real* x_over_p, __global real* sqrt_p, __global real* cbrt_x, __global real* hypot_xp,
    __global real* erf_u, __global real* erfc_u) {
    const int i = get_global_id(0);
    if (i >= n) {
        return;
    }
    const real x = xs[i];
    const real u = us[i];
    const real p = ps[i];
    asin_u[i] = asin(u);
    acos_u[i] = acos(u);
    atan_x[i] = atan(x);
    atan2_ux[i] = atan2(u, x);
    sinh_x[i] = sinh(x);
    cosh_x[i] = cosh(x);
    tanh_x[i] = tanh(x);
    asinh_x[i] = asinh(x);
    atanh_u[i] = atanh(u);
    expm1_u[i] = expm1(u);
    log1p_u[i] = log1p(u);
    cbrt_x[i] = cbrt(x);
    hypot_xp[i] = hypot(x, p);
    erf_u[i] = erf(u);
    erfc_u[i] = erfc(u);
#if NATIVE
    sin_x[i] = native_sin(x);
    cos_x[i] = native_cos(x);
    tan_x[i] = native_tan(x);
    exp_x[i] = native_exp(x);
    exp2_x[i] = native_exp2(x);
    log_p[i] = native_log(p);
    log2_p[i] = native_log2(p);
    log10_p[i] = native_log10(p);
    pow_px[i] = native_powr(p, x);
    x_over_p[i] = native_divide(x, p);
    sqrt_p[i] = native_sqrt(p);
#else
    sin_x[i] = sin(x);
    cos_x[i] = cos(x);
    tan_x[i] = tan(x);
    exp_x[i] = exp(x);
    exp2_x[i] = exp2(x);
    log_p[i] = log(p);
    log2_p[i] = log2(p);
    log10_p[i] = log10(p);
    pow_px[i] = pow(p, x);
    x_over_p[i] = x / p;
    sqrt_p[i] = sqrt(p);
#endif
}
