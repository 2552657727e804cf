// The product for rows of any length. Each block takes the same number of entries, whatever rows
// they belong to, and writes the rows that start among them. What it has of a row that started
// earlier is its "carry", which a second launch adds.
constexpr int chunk = THREADS * EACH;
constexpr int chunks = (ENTRIES - 1) / chunk + 1;

__device__ int carry_rows[chunks];
__device__ real carries[chunks];

__device__ real warp_sum(real value) {
    for (int distance = 16; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(~0u, value, distance);
    }
    return value;
}

// The first row that starts at `entry` or later. The whole block searches, THREADS places at once.
__device__ int first_row_from(int entry, int rows, const int* row_offsets) {
    int low = 0;
    int step = rows;
    do {
        step = (step + THREADS - 1) / THREADS;
        const long row = low + (threadIdx.x + 1L) * step - 1;
        low += step * __syncthreads_count(row < rows && row_offsets[row] < entry);
    } while (step > 1);
    return low;
}

__global__ void __launch_bounds__(THREADS)
by_chunks(int rows, const int* __restrict__ row_offsets, const int* __restrict__ columns,
          const real* __restrict__ values, const real* __restrict__ x, real* y) {
    __shared__ real terms[chunk];
    const int first = blockIdx.x * chunk;
    const int count = min(chunk, ENTRIES - first);
    const auto entry = [&](int i) {
        return first + min(i * THREADS + int(threadIdx.x), count - 1);
    };
    // The matrix is read once, so it leaves the nearest cache to x. The columns are on their way
    // during the search.
    int own_columns[EACH];
#pragma unroll
    for (int i = 0; i < EACH; ++i) {
        own_columns[i] = __ldcg(columns + entry(i));
    }
    const int row_before = first_row_from(first, rows, row_offsets) - 1;
    real factors[EACH][2];
#pragma unroll
    for (int i = 0; i < EACH; ++i) {
        factors[i][0] = x[own_columns[i]];
        factors[i][1] = __ldcg(values + entry(i));
    }
#pragma unroll
    for (int i = 0; i < EACH; ++i) {
        terms[i * THREADS + threadIdx.x] = factors[i][0] * factors[i][1];
    }
    __syncthreads();

    // A thread adds up a short row alone, and its warp a long one.
    const bool is_last_block = blockIdx.x == gridDim.x - 1;
    for (int row = row_before + threadIdx.x;; row += THREADS) {
        const int start = row >= 0 && row < rows ? row_offsets[row] - first : 0;
        const bool is_here = row < rows && (start < count || is_last_block);
        const int begin = max(start, 0);
        const int end = is_here ? min(row_offsets[row + 1] - first, count) : 0;
        const bool is_long = end - begin > 48;
        real sum = 0;
        for (int at = begin; at < end && !is_long; ++at) {
            sum += terms[at];
        }
        for (unsigned left = __ballot_sync(~0u, is_long); left != 0; left &= left - 1) {
            const int owner = __ffs(left) - 1;
            const int its_end = __shfl_sync(~0u, end, owner);
            real part = 0;
            for (int at = __shfl_sync(~0u, begin, owner) + threadIdx.x % 32; at < its_end;
                 at += 32) {
                part += terms[at];
            }
            part = warp_sum(part);
            sum = owner == threadIdx.x % 32 ? part : sum;
        }
        if (row == row_before) {
            carry_rows[blockIdx.x] = row;
            carries[blockIdx.x] = sum;
        } else if (is_here) {
            y[row] = sum;
        }
        if (!__all_sync(~0u, is_here)) {
            return;
        }
    }
}

// A warp for each carry. That of a row's first one adds them all, in a fixed order.
__global__ void add_carries(real* y) {
    const int first = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    if (first == 0 || first >= chunks || carry_rows[first] == carry_rows[first - 1]) {
        return;
    }
    const int row = carry_rows[first];
    real sum = threadIdx.x % 32 == 0 ? y[row] : 0;
    int at = first + threadIdx.x % 32;
    // The loads do not wait for the test, so those of a very long row are on their way together.
    const auto add_next = [&] {
        const int place = min(at, chunks - 1);
        const real carry = carries[place];
        const bool is_own = (carry_rows[place] == row) & (at < chunks);
        sum += is_own ? carry : 0;
        at += 32;
        return is_own;
    };
    for (bool goes_on = add_next(); __all_sync(~0u, goes_on);) {
#pragma unroll
        for (int i = 0; i < 8; ++i) {
            goes_on = add_next();
        }
    }
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0) {
        y[row] = sum;
    }
}
