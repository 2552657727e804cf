// One pass of Stockham's transform: it joins pairs of transforms of length `done`, and writes them
// in order, so that no bit reversal is needed. A work-item does one butterfly.
__kernel void pass(int n, int done, __global const real2* twiddles, __global const real2* in,
                   __global real2* out) {
    const int i = get_global_id(0);
    if (i >= n / 2) {
        return;
    }
    const int k = i & (done - 1);
#if TABLE
    const real2 w = twiddles[k * (n / (2 * done))];
#else
    // k / done is exact, and cospi and sinpi spare the rounding of a product with pi.
    const real2 w = (real2)(cospi((real)k / done), -sinpi((real)k / done));
#endif
    const real2 even = in[i];
    const real2 odd = in[i + n / 2];
    const real2 turned = (real2)(w.x * odd.x - w.y * odd.y, w.x * odd.y + w.y * odd.x);
    out[2 * i - k] = even + turned;
    out[2 * i - k + done] = even - turned;
}
