// The recursive transform in binary128: another algorithm than the kernels', with its own twiddles.
#include <math.h>
#include <vector>

struct Complex {
    real re;
    real im;
};

// `stride` is the distance between this transform's samples, and also between its twiddles.
static void recurse(int n, int stride, const Complex* in, const Complex* twiddles, Complex* out) {
    if (n == 1) {
        *out = *in;
        return;
    }
    recurse(n / 2, 2 * stride, in, twiddles, out);
    recurse(n / 2, 2 * stride, in + stride, twiddles, out + n / 2);
    for (int k = 0; k < n / 2; ++k) {
        const Complex w = twiddles[k * stride];
        const Complex even = out[k];
        const Complex odd = out[k + n / 2];
        const Complex turned{w.re * odd.re - w.im * odd.im, w.re * odd.im + w.im * odd.re};
        out[k] = {even.re + turned.re, even.im + turned.im};
        out[k + n / 2] = {even.re - turned.re, even.im - turned.im};
    }
}

void transform(int n, real* signal) {
    const real turn = 2 * acos(real(-1));
    std::vector<Complex> twiddles(n / 2);
    for (int k = 0; k < n / 2; ++k) {
        twiddles[k] = {cos(turn * k / n), -sin(turn * k / n)};
    }
    Complex* values = reinterpret_cast<Complex*>(signal);
    const std::vector<Complex> samples(values, values + n);
    recurse(n, 1, samples.data(), twiddles.data(), values);
}
