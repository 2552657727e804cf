// The tensor cores of Hopper: the copy engine fetches whole slices, and four warps at a time start
// a product (wgmma) that reads both its operands straight from shared memory.
#pragma once

#include "async_copy.cuh"
#include "slices.cuh"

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

    template <class Part>
    __device__ static void start_bulk_copy(Part& to, const Part& from, unsigned barrier) {
        asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes "
                     "[%0], [%1], %2, [%3];"
                     :: "r"(shared_address(&to)), "l"(&from), "n"(sizeof(Part)), "r"(barrier)
                     : "memory");
    }

    __device__ void request(int slice) const {
        if (slice >= slices_.count) {
            return;
        }
        Stage& stage = ring().stages[slice % STAGES];
        asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;"
                     :: "r"(arrival(slice)), "n"(sizeof(Stage)) : "memory");
        start_bulk_copy(stage.a, slices_.a[slice], arrival(slice));
        start_bulk_copy(stage.b, slices_.b[slice], arrival(slice));
    }

    Slices slices_;
};

// Tells the tensor cores where the 32 bytes of a step lie, for all lines from `first` on.
__device__ inline unsigned long long describe(const uint4* first, int step) {
    constexpr unsigned long long swizzle_128_bytes = 1ull << 62;
    constexpr unsigned long long stride_of_8_lines = (1024ull / 16) << 32;
    return swizzle_128_bytes | stride_of_8_lines | (shared_address(first) / 16 + 2 * step);
}

#define FOUR(kind, c, i) kind(c[i]), kind(c[i + 1]), kind(c[i + 2]), kind(c[i + 3])
#define SIXTEEN(kind, c, i)                                                                        \
    FOUR(kind, c, i), FOUR(kind, c, i + 4), FOUR(kind, c, i + 8), FOUR(kind, c, i + 12)
#define THIRTY_TWO(kind, c, i) SIXTEEN(kind, c, i), SIXTEEN(kind, c, i + 16)
#define FIRST_64                                                                                   \
    "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,"                                       \
    "%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,"                             \
    "%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,"                             \
    "%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63"

// Starts c = a b, or c += a b, for 16 values of k in f16.
__device__ inline void start_product(float (&c)[64], const Stage& stage, int slab, int a_step,
                                     int b_step, bool add) {
    asm volatile("{ .reg .pred add; setp.ne.b32 add, %66, 0;\n"
                 "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {" FIRST_64 "},"
                 "%64, %65, add, 1, 1, 0, 0; }"
                 : THIRTY_TWO("+f", c, 0), THIRTY_TWO("+f", c, 32)
                 : "l"(describe(stage.a.pieces[slab_top(slab)], a_step)),
                   "l"(describe(stage.b.pieces[0], b_step)), "r"(int{add}));
}

// The same for 32 values of k in unsigned bytes.
__device__ inline void start_product(unsigned (&c)[96], const Stage& stage, int slab, int a_step,
                                     int b_step, bool add) {
    asm volatile("{ .reg .pred add; setp.ne.b32 add, %98, 0;\n"
                 "wgmma.mma_async.sync.aligned.m64n192k32.s32.u8.u8 {" FIRST_64 ","
                 "%64,%65,%66,%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79,"
                 "%80,%81,%82,%83,%84,%85,%86,%87,%88,%89,%90,%91,%92,%93,%94,%95},"
                 "%96, %97, add; }"
                 : THIRTY_TWO("+r", c, 0), THIRTY_TWO("+r", c, 32), THIRTY_TWO("+r", c, 64)
                 : "l"(describe(stage.a.pieces[slab_top(slab)], a_step)),
                   "l"(describe(stage.b.pieces[0], b_step)), "r"(int{add}));
}

// Keeps the compiler from moving its own uses of the sums past this place.
__device__ inline void pin(float (&c)[64]) {
    asm volatile("" : THIRTY_TWO("+f", c, 0), THIRTY_TWO("+f", c, 32) :: "memory");
}

__device__ inline void pin(unsigned (&c)[96]) {
    asm volatile("" : THIRTY_TWO("+r", c, 0), THIRTY_TWO("+r", c, 32), THIRTY_TWO("+r", c, 64)
                 :: "memory");
}

// Runs `start`, and waits for the products that it has started on these sums.
template <class Start, class... Sums>
__device__ void run_products(Start start, Sums&... sums) {
    (pin(sums), ...);
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
    start();
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
    asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
    (pin(sums), ...);
}
