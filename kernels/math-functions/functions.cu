// One output for each function. With NATIVE, those that have one use their hardware shortcut.
__global__ void evaluate(
    int n, const real* xs, const real* us, const real* ps, real* sin_x, real* cos_x, real* tan_x,
    real* asin_u, real* acos_u, real* atan_x, real* atan2_ux, real* sinh_x, real* cosh_x,
    real* tanh_x, real* asinh_x, real* atanh_u, real* exp_x, real* exp2_x, real* expm1_u,
    real* log_p, real* log2_p, real* log10_p, real* log1p_u, real* pow_px, real* x_over_p,
    real* sqrt_p, real* cbrt_x, real* hypot_xp, real* erf_u, real* erfc_u) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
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
    exp2_x[i] = exp2(x);
    expm1_u[i] = expm1(u);
    log1p_u[i] = log1p(u);
    sqrt_p[i] = sqrt(p);
    cbrt_x[i] = cbrt(x);
    hypot_xp[i] = hypot(x, p);
    erf_u[i] = erf(u);
    erfc_u[i] = erfc(u);
#if NATIVE
    sin_x[i] = __sinf(x);
    cos_x[i] = __cosf(x);
    tan_x[i] = __tanf(x);
    exp_x[i] = __expf(x);
    log_p[i] = __logf(p);
    log2_p[i] = __log2f(p);
    log10_p[i] = __log10f(p);
    pow_px[i] = __powf(p, x);
    x_over_p[i] = __fdividef(x, p);
#else
    sin_x[i] = sin(x);
    cos_x[i] = cos(x);
    tan_x[i] = tan(x);
    exp_x[i] = exp(x);
    log_p[i] = log(p);
    log2_p[i] = log2(p);
    log10_p[i] = log10(p);
    pow_px[i] = pow(p, x);
    x_over_p[i] = x / p;
#endif
}
