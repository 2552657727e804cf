// The narrow types of the tensor cores lack the range of f32 and f64. So each line (a row of a, or
// a column of b) is scaled by a power of two, until its norm is just under `largest_norm`. What is
// then lost of its small elements is a fixed share of that norm.
//
// That loss is harmless in an element of c whose terms are, in sum of magnitudes, at least
// `least_size`. Any other element is computed again in plain arithmetic, and so is one whose line
// has an infinity, a NaN, or a norm whose square f64 cannot hold. The includer sets both.
#pragma once

struct Scale {
    int exponent;
    // Between the line's magnitudes and a line of ones. NaN if the line cannot be scaled.
    real angle;
};

// Element k of a row of a (`side` 0) or of a column of b (1), and zero past the edges.
__device__ inline real element(int n, const real* a, const real* b, int side, int line, int k) {
    const real* place = side == 0 ? a + static_cast<size_t>(line) * n + k
                                  : b + static_cast<size_t>(k) * n + line;
    return line < n && k < n ? __ldg(place) : 0;
}

// Writes scales[side][line]. A block of 32 x 32 threads takes 32 lines.
__global__ void __launch_bounds__(1024, 2)
measure(int n, const real* a, const real* b, real2* scales) {
    __shared__ double2 parts[32][33];
    const int side = blockIdx.y;
    const int line = side == 0 ? threadIdx.y : threadIdx.x;
    const int part = side == 0 ? threadIdx.x : threadIdx.y;
    double2 sums = {}; // of magnitudes, and of squares
    for (int k = part; k < n; k += 8 * 32) {
        real values[8];
#pragma unroll
        for (int i = 0; i < 8; ++i) {
            values[i] = element(n, a, b, side, blockIdx.x * 32 + line, k + 32 * i);
        }
        for (const double value : values) {
            sums = {sums.x + fabs(value), sums.y + value * value};
        }
    }
    parts[line][part] = sums;
    __syncthreads();
    if (threadIdx.y > 0 || blockIdx.x * 32 + threadIdx.x >= n) {
        return;
    }
    sums = {};
    for (int i = 0; i < 32; ++i) {
        sums = {sums.x + parts[threadIdx.x][i].x, sums.y + parts[threadIdx.x][i].y};
    }
    Scale scale = {0, real(sums.x == 0 ? -2 : nan(""))};
    if (sums.y > 1e-280 && sums.y < 1e280) {
        const double norm = sqrt(sums.y);
        const real cosine = fmin(sums.x / (norm * sqrt(double(n))), 1.0);
        scale = {ilogb(largest_norm / norm), acos(cosine)};
    }
    scales[side * n + blockIdx.x * 32 + threadIdx.x] = {real(scale.exponent), scale.angle};
}

__device__ inline Scale scale_of(int n, const real2* scales, int side, int line) {
    const real2 stored = scales[side * n + min(line, n - 1)];
    return {int(stored.x), stored.y};
}

// Whether a scaled element of c is sure to be accurate. Two lines whose angles add up to less than
// a right angle must overlap, however their terms cancel.
__device__ inline bool is_sure(real scaled, Scale row, Scale column) {
    const real angle = row.angle + column.angle;
    return angle < real(1.5) || (!isnan(angle) && fabs(scaled) >= real(least_size));
}

// For an element that is not sure: adds up its terms until they show that it is, or all of them.
__device__ inline real checked(real value, int n, const real* a, const real* b, const real2* scales,
                               int row, int column) {
    const Scale of_row = scale_of(n, scales, 0, row);
    const Scale of_column = scale_of(n, scales, 1, column);
    const bool is_scaled = !isnan(of_row.angle + of_column.angle);
    const real enough = ldexp(real(least_size), -of_row.exponent - of_column.exponent);
    real sum = 0;
    real size = 0;
    for (int first = 0; first < n; first += 8) {
#pragma unroll
        for (int k = first; k < first + 8; ++k) {
            const real x = element(n, a, b, 0, row, k);
            const real y = element(n, a, b, 1, column, k);
            sum += x * y;
            size += fabs(x) * fabs(y);
        }
        if (is_scaled && size > enough) {
            return value;
        }
    }
    return sum;
}

// A block of `pack` takes one slice of `lines` lines, of a where blockIdx.y is 0 and else of b.
// Consecutive blocks follow the rows of their matrix.
struct PackedPart {
    int slice;
    int first_line;

    __device__ PackedPart(int slices, int lines) {
        const int blocks_across = gridDim.x / slices;
        slice = blockIdx.y == 0 ? blockIdx.x % slices : blockIdx.x / blocks_across;
        first_line = (blockIdx.y == 0 ? blockIdx.x / slices : blockIdx.x % blocks_across) * lines;
    }
};
