// One pass of Stockham's transform: it joins pairs of transforms of length `done`, and writes them
// in order, so that no bit reversal is needed.
void pass(int n, int done, const real* twiddles, const real* in, real* out) {
    const int stride = n / (2 * done);
    for (int first = 0; first < n / 2; first += done) {
        real w_re = 1;
        real w_im = 0;
        for (int k = 0; k < done; ++k) {
            const real* even = in + 2 * (first + k);
            const real* odd = even + n;
            if (!RECURRENCE) {
                w_re = twiddles[2 * k * stride];
                w_im = twiddles[2 * k * stride + 1];
            } else if (k > 0) {
                // Each twiddle from the one before: no table, but the errors pile up with k.
                const real last_re = w_re;
                w_re = last_re * twiddles[2 * stride] - w_im * twiddles[2 * stride + 1];
                w_im = last_re * twiddles[2 * stride + 1] + w_im * twiddles[2 * stride];
            }
            const real turned_re = w_re * odd[0] - w_im * odd[1];
            const real turned_im = w_re * odd[1] + w_im * odd[0];
            real* low = out + 2 * (2 * first + k);
            real* high = low + 2 * done;
            low[0] = even[0] + turned_re;
            low[1] = even[1] + turned_im;
            high[0] = even[0] - turned_re;
            high[1] = even[1] - turned_im;
        }
    }
}
