// Each problem as its definition reads. These stand beside the mutants, and are never changed.
#include <cmath>

void product(int n, const real* a, const real* b, real* y) {
    for (int i = 0; i < n * n; ++i) {
        y[i] = 0;
        for (int k = 0; k < n; ++k) {
            y[i] += a[i / n * n + k] * b[k * n + i % n];
        }
    }
}

void total(int n, const real* x, real* y) {
    *y = 0;
    for (int i = 0; i < n; ++i) {
        *y += x[i];
    }
}

void sparse(int n, const int* offsets, const int* columns, const real* a, const real* x, real* y) {
    for (int row = 0; row < n; ++row) {
        y[row] = 0;
        for (int entry = offsets[row]; entry < offsets[row + 1]; ++entry) {
            y[row] += a[entry] * x[columns[entry]];
        }
    }
}

void softmax(int rows, int n, const real* x, real* y) {
    for (int row = 0; row < rows; ++row, x += n, y += n) {
        real sum = 0;
        for (int i = 0; i < n; ++i) {
            sum += std::exp(x[i]);
        }
        for (int i = 0; i < n; ++i) {
            y[i] = std::exp(x[i]) / sum;
        }
    }
}

void scan(int n, const real* x, real* y) {
    real sum = 0;
    for (int i = 0; i < n; ++i) {
        sum += x[i];
        y[i] = sum;
    }
}

void filter(int n, const real* weights, const real* x, real* y) {
    for (int i = 0; i < n; ++i) {
        y[i] = 0;
        for (int j = i - 3; j <= i + 3; ++j) {
            y[i] += j >= 0 && j < n ? weights[j - i + 3] * x[j] : 0;
        }
    }
}
