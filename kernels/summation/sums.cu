// Four ways to add n numbers with CUDA. Blocks are whole warps.

__device__ real warp_sum(real value) {
    for (int distance = 16; distance > 0; distance /= 2) {
        value += __shfl_down_sync(~0u, value, distance);
    }
    return value;
}

// Stores the sum over a block, as a tree of shuffles. Every thread must call it.
__device__ void store_block_sum(real value, real* sums) {
    __shared__ real warp_sums[32];
    value = warp_sum(value);
    if (threadIdx.x % 32 == 0) {
        warp_sums[threadIdx.x / 32] = value;
    }
    __syncthreads();
    if (threadIdx.x < 32) {
        value = warp_sum(threadIdx.x < blockDim.x / 32 ? warp_sums[threadIdx.x] : real(0));
    }
    if (threadIdx.x == 0) {
        sums[blockIdx.x] = value;
    }
}

// One term for each thread. It is accurate, but spends most of its time shuffling.
__global__ void tree(int n, const real* x, real* sums) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    store_block_sum(i < n ? x[i] : real(0), sums);
}

// Kahan's sum in each thread: what one addition loses is recovered and put into the next. With a
// single block this also finishes the partial sums of the other kernels.
__global__ void compensated(int n, const real* x, real* sums) {
    real sum = 0;
    real lost = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        const real term = x[i] + lost;
        const real next = sum + term;
        lost = term - (next - sum);
        sum = next;
    }
    store_block_sum(sum, sums);
}

// Wide loads, several at once, keep the memory busy, and the tree is paid for once for many terms.
__global__ void tuned(int n, const real* __restrict__ x, real* sums) {
    constexpr int width = 16 / sizeof(real);
    struct alignas(16) Chunk {
        real values[width];
    };
    constexpr int at_once = 4;
    const int rest = n / width * width + blockIdx.x * blockDim.x + threadIdx.x;
    real sum = 0;
    for (int first = blockIdx.x * blockDim.x * at_once + threadIdx.x; first < n / width;
         first += gridDim.x * blockDim.x * at_once) {
        Chunk chunks[at_once] = {};
#pragma unroll
        for (int i = 0; i < at_once; ++i) {
            if (first + i * blockDim.x < n / width) {
                chunks[i] = reinterpret_cast<const Chunk*>(x)[first + i * blockDim.x];
            }
        }
        for (const Chunk& chunk : chunks) {
            for (const real value : chunk.values) {
                sum += value;
            }
        }
    }
    sum += rest < n ? x[rest] : real(0);
    store_block_sum(sum, sums);
}

// A serial sum in an order that nobody chose: as slow, as inaccurate, and different on each run.
__global__ void atomic(int n, const real* x, real* total) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        atomicAdd(total, x[i]);
    }
}
