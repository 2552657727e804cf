#include <cstdint>

void band(int n, std::uint16_t* columns) {
    for (int entry = 0; entry < 3 * n; ++entry) {
        columns[entry] = (entry / 3 + entry % 3 + n - 1) % n;
    }
}

template <class T>
void multiply(long n, const int* starts, const std::uint16_t* columns, const T* values, const T* x,
              T* y) {
    for (long row = 0; row < n; ++row) {
        y[row] = T(0);
        for (int k = starts[row]; k < starts[row + 1]; ++k) {
            y[row] += values[k] * x[columns[k]];
        }
    }
}
