// Sixteen scalars, and a thread for each matrix: neighbours are a whole matrix apart in memory.
__global__ void arrays(int count, const real* __restrict__ a, const real* __restrict__ b,
                       real* __restrict__ c) {
    const size_t matrix = blockIdx.x * blockDim.x + threadIdx.x;
    if (matrix >= count) {
        return;
    }
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            real sum = 0;
            for (int k = 0; k < 4; ++k) {
                sum += a[16 * matrix + 4 * row + k] * b[16 * matrix + 4 * k + column];
            }
            c[16 * matrix + 4 * row + column] = sum;
        }
    }
}

// Four vectors, and a thread for each row: a row of c is a sum of the rows of b, each scaled by an
// element of a. Neighbours read and write neighbouring vectors.
struct alignas(16) Row {
    real values[4];
};

__global__ void vectors(int count, const real* a, const real* b, real* c) {
    const size_t row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row / 4 >= count) {
        return;
    }
    const Row scales = reinterpret_cast<const Row*>(a)[row];
    Row sum = {};
    for (int k = 0; k < 4; ++k) {
        const Row term = reinterpret_cast<const Row*>(b)[row / 4 * 4 + k];
        for (int column = 0; column < 4; ++column) {
            sum.values[column] += scales.values[k] * term.values[column];
        }
    }
    reinterpret_cast<Row*>(c)[row] = sum;
}
