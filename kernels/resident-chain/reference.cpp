// x m^length by repeated squaring, which in binary128 is as good as the chain and much shorter.
#include <vector>

using Matrix = std::vector<real>;

static Matrix product(int n, const Matrix& a, const Matrix& b) {
    Matrix c(a.size());
#pragma omp parallel for
    for (int row = 0; row < n; ++row) {
        for (int k = 0; k < n; ++k) {
            for (int column = 0; column < n; ++column) {
                c[row * n + column] += a[row * n + k] * b[k * n + column];
            }
        }
    }
    return c;
}

void chain(int n, int length, const real* m, real* x) {
    Matrix result(x, x + n * n);
    Matrix power(m, m + n * n);
    for (int rest = length; rest > 0; rest /= 2) {
        if (rest % 2 == 1) {
            result = product(n, result, power);
        }
        if (rest > 1) {
            power = product(n, power, power);
        }
    }
    for (int i = 0; i < n * n; ++i) {
        x[i] = result[i];
    }
}
