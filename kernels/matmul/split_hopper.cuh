// split.cu on Hopper: the copy engine fetches whole slices, and four warps at a time hand the
// tensor cores a 64 x 128 x 8 product (wgmma) that reads b straight from shared memory.
#pragma once

#include "async_copy.cuh"

// A ring of STAGES slices. The last warp to finish with a stage orders its next contents, so the
// groups of warps never wait for each other and are free to take turns on the tensor cores.
class Pipeline {
public:
    __device__ explicit Pipeline(Slices slices) : slices_(slices) {
        if (threadIdx.x == 0) {
            for (int slice = 0; slice < STAGES; ++slice) {
                ring().releases[slice] = 0;
                asm volatile("mbarrier.init.shared.b64 [%0], 1;" :: "r"(arrival(slice)) : "memory");
                asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
                request(slice);
            }
        }
        __syncthreads();
    }

    __device__ const Stage& acquire(int slice) const {
        asm volatile("{ .reg .pred arrived;\n"
                     "again: mbarrier.try_wait.parity.shared.b64 arrived, [%0], %1;\n"
                     "@!arrived bra again; }"
                     :: "r"(arrival(slice)), "r"(slice / STAGES % 2) : "memory");
        return ring().stages[slice % STAGES];
    }

    __device__ void release(int slice) const {
        constexpr int warps = threads / 32;
        if (threadIdx.x % 32 == 0 &&
            atomicAdd(&ring().releases[slice % STAGES], 1) % warps == warps - 1) {
            request(slice + STAGES);
        }
        __syncwarp();
    }

private:
    struct Ring {
        Stage stages[STAGES];
        unsigned long long arrivals[STAGES]; // barriers that count the bytes of a stage
        unsigned releases[STAGES];
    };

    __device__ static Ring& ring() {
        extern __shared__ __align__(1024) char memory[]; // the swizzle repeats every 1024 bytes
        return *reinterpret_cast<Ring*>(memory);
    }

    __device__ static unsigned arrival(int slice) {
        return shared_address(&ring().arrivals[slice % STAGES]);
    }

    template <class Slice>
    __device__ static void start_bulk_copy(Slice& to, const Slice& from, unsigned barrier) {
        asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes "
                     "[%0], [%1], %2, [%3];"
                     :: "r"(shared_address(&to)), "l"(&from), "n"(sizeof(Slice)), "r"(barrier)
                     : "memory");
    }

    __device__ void request(int slice) const {
        if (slice >= slices_.count) {
            return;
        }
        Stage& stage = ring().stages[slice % STAGES];
        asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;"
                     :: "r"(arrival(slice)), "n"(sizeof(Stage)) : "memory");
        start_bulk_copy(stage.b, slices_.b[slice], arrival(slice));
        for (int slab = 0; slab < slabs; ++slab) {
            start_bulk_copy(stage.a[slab], slices_.a[slab * slices_.count + slice], arrival(slice));
        }
    }

    Slices slices_;
};

#define FOUR(c, i) "+f"(c[i]), "+f"(c[i + 1]), "+f"(c[i + 2]), "+f"(c[i + 3])
#define SIXTEEN(c, i) FOUR(c, i), FOUR(c, i + 4), FOUR(c, i + 8), FOUR(c, i + 12)
#define ALL_SUMS(c) SIXTEEN(c, 0), SIXTEEN(c, 16), SIXTEEN(c, 32), SIXTEEN(c, 48)

// Starts c = a b, or c += a b, for the 8 values of k in one step.
__device__ inline void start_product(float (&c)[64], float4 a, const float* b, int step, bool add) {
    constexpr unsigned long long swizzle_128_bytes = 1ull << 62;
    constexpr unsigned long long stride_of_8_columns = (1024ull / 16) << 32;
    const unsigned long long descriptor =
        swizzle_128_bytes | stride_of_8_columns | ((shared_address(b) & 0x3ffff) / 16 + 2 * step);
    asm volatile("{ .reg .pred add; setp.ne.b32 add, %69, 0;\n"
                 "wgmma.mma_async.sync.aligned.m64n128k8.f32.tf32.tf32 {"
                 "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,"
                 "%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,"
                 "%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,"
                 "%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63"
                 "}, {%64,%65,%66,%67}, %68, add, 1, 1; }"
                 : ALL_SUMS(c) : FRAGMENT(a), "l"(descriptor), "r"(int{add}));
}

// Makes the compiler finish computing a fragment before the products start, not between them.
__device__ inline void pin(float4& v) {
    asm volatile("" : "+f"(v.x), "+f"(v.y), "+f"(v.z), "+f"(v.w));
}

__device__ inline void multiply_slice(float (&c)[64], Halves (&a)[steps], const SliceOfB& b) {
#pragma unroll
    for (int step = 0; step < steps; ++step) {
        pin(a[step].high);
        pin(a[step].low);
    }
    asm volatile("wgmma.fence.sync.aligned;" : ALL_SUMS(c) :: "memory");
#pragma unroll
    for (int step = 0; step < steps; ++step) {
        start_product(c, a[step].low, b.high, step, step > 0);
        start_product(c, a[step].high, b.low, step, true);
    }
#pragma unroll
    for (int step = 0; step < steps; ++step) {
        start_product(c, a[step].high, b.high, step, true);
    }
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
    asm volatile("wgmma.wait_group.sync.aligned 0;" : ALL_SUMS(c) :: "memory");
}
