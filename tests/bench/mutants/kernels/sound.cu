// Blocks have 64 threads.

// A block for each row.
__global__ void softmax(int rows, int n, const real* x, real* y) {
    __shared__ real parts[2];
    const int warp = threadIdx.x / 32;
    const int first = blockIdx.x * n;
    real top = -INFINITY;
    for (int i = threadIdx.x; i < n; i += 64) {
        top = fmax(top, x[first + i]);
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        top = fmax(top, __shfl_xor_sync(~0u, top, distance));
    }
    if (threadIdx.x % 32 == 0) {
        parts[warp] = top;
    }
    __syncthreads();
    top = fmax(parts[0], parts[1]);
    __syncthreads();
    real sum = 0;
    for (int i = threadIdx.x; i < n; i += 64) {
        sum += exp(x[first + i] - top);
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(~0u, sum, distance);
    }
    if (threadIdx.x % 32 == 0) {
        parts[warp] = sum;
    }
    __syncthreads();
    for (int i = threadIdx.x; i < n; i += 64) {
        y[first + i] = exp(x[first + i] - top) / (parts[0] + parts[1]);
    }
}

// One block goes through x, and carries the sum from stretch to stretch.
__global__ void scan(int n, const real* x, real* y) {
    __shared__ real totals[2];
    const int lane = threadIdx.x % 32;
    const int warp = threadIdx.x / 32;
    real carry = 0;
    for (int first = 0; first < n; first += 64) {
        const int i = first + threadIdx.x;
        real sum = i < n ? x[i] : real(0);
        for (int distance = 1; distance < 32; distance *= 2) {
            const real before = __shfl_up_sync(~0u, sum, distance);
            if (lane >= distance) {
                sum += before;
            }
        }
        if (lane == 31) {
            totals[warp] = sum;
        }
        __syncthreads();
        if (i < n) {
            y[i] = carry + sum + (warp > 0 ? totals[0] : real(0));
        }
        carry += totals[0] + totals[1];
        __syncthreads();
    }
}

// Seven taps, from a tile with a rim of three. Past its ends, x is zero.
__global__ void filter(int n, const real* weights, const real* x, real* y) {
    __shared__ real tile[70];
    const int item = threadIdx.x;
    const int first = blockIdx.x * 64;
    for (int slot = item; slot < 70; slot += 64) {
        const int from = first + slot - 3;
        tile[slot] = from >= 0 && from < n ? x[from] : real(0);
    }
    __syncthreads();
    real sum = 0;
    for (int tap = 0; tap < 7; ++tap) {
        sum += weights[tap] * tile[item + tap];
    }
    if (first + item < n) {
        y[first + item] = sum;
    }
}
