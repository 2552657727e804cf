// CUDA's built-ins and libraries by which threads work together, on the emulator, wide, and on a
// GPU if there is one.
#include "tests/core/engine/engine_rig.h"

#include "core/base/error.h"

#include <fmt/format.h>

#include <random>

namespace ulpbench::engine {
namespace {

constexpr int cuda_block = 128;

/// `body` sets `r`, in thread `t` of one block, whose `v` is `t` in units that no float holds.
struct CudaTeamwork {
    std::string body;
    int (*expected)(int t);
};

int sum_below(int end) {
    return end * (end - 1) / 2;
}

std::string teamwork_kernel(const std::string& before, const std::vector<CudaTeamwork>& cases) {
    std::string text = before + "\n__global__ void k(float unit, float* y) {\n"
                                "const int t = threadIdx.x; const float v = t * unit / 3;\n"
                                "const float one = unit / 3; __shared__ float s[256];\n";
    for (std::size_t index = 0; index < cases.size(); ++index) {
        text += fmt::format("{{ float r = 0; s[t] = s[t + 128] = 0; __syncthreads(); {}; "
                            "y[{} * 128 + t] = r; __syncthreads(); }}\n",
                            cases[index].body, index);
    }
    return text + "}\n";
}

/// With a unit of 3 all is whole, so any order of adding gives the same bits.
void check_teamwork(const std::string& before, const std::vector<CudaTeamwork>& cases) {
    const std::string text = teamwork_kernel(before, cases);
    std::vector<float> y(cases.size() * cuda_block);
    const auto check = [&](const char* where, const auto& is_right) {
        for (std::size_t at = 0; at < y.size(); ++at) {
            const CudaTeamwork& each = cases[at / cuda_block];
            const int t = static_cast<int>(at % cuda_block);
            if (!is_right(at, each.expected(t))) {
                ADD_FAILURE() << fmt::format("{}: {}: thread {} has {}, for {}", where, each.body,
                                             t, y[at], each.expected(t));
                at += cuda_block - 1 - t;
            }
        }
    };
    const auto is_equal = [&](std::size_t at, int whole) {
        return y[at] == static_cast<float>(whole);
    };
    TestKernel("k.cu", text).run(grid({cuda_block}, {cuda_block}), 3.0F, y);
    check("emulator", is_equal);
    if (real_cuda_device() != nullptr) {
        TestKernel(*real_cuda_device(), "k.cu", text)
            .run(grid({cuda_block}, {cuda_block}), 3.0F, y);
        check("GPU", is_equal);
    }
    TestKernel kernel("k.cu", text, wide_settings);
    kernel.run(grid({cuda_block}, {cuda_block}), 1.0F, y);
    const std::vector<Wide> wide = kernel.wide(0);
    check("wide", [&](std::size_t at, int whole) {
        return relative_error(wide[at], Wide(whole) / 3) < 1e-30;
    });
}

const std::string warp_headers = "#include <cuda_bf16.h>\n#include <cuda_fp16.h>";

// clang-format off
const std::vector<CudaTeamwork> warp_cases{
    {"r = __shfl_sync(~0U, v, 11, 8)", [](int t) { return t / 8 * 8 + 3; }},
    {"r = __shfl_up_sync(~0U, double(v), 3, 16)", [](int t) { return t % 16 < 3 ? t : t - 3; }},
    {"r = __shfl_down_sync(~0U, __half(v), 5)", [](int t) { return t % 32 < 27 ? t + 5 : t; }},
    {"r = __shfl_xor_sync(~0U, make_bfloat162(0, v), 8, 8).y", [](int t) { return t & ~8; }},
    {"if (t % 2) r = __shfl_sync(0xaaaaaaaa, v, 1)", [](int t) { return t % 2 * (t / 32 * 32 + 1); }},
    {"r = one * __ballot_sync(~0U, t % 32 < 3)", [](int) { return 7; }},
    {"r = one * (__any_sync(~0U, t == 40) + 2 * __all_sync(~0U, t < 70) + 4 * __uni_sync(~0U, t < 70))",
     [](int t) { return std::array{6, 7, 0, 4}.at(t / 32); }},
    {"r = one * __ffs(__match_any_sync(~0U, float(t / 4)))", [](int t) { return t % 32 / 4 * 4 + 1; }},
    {"int all; r = one * __popc(__match_all_sync(~0U, t / 48L, &all)); r += one * all",
     [](int t) { return t / 32 == 1 ? 0 : 33; }},
    {"r = one * (__reduce_add_sync(~0U, t % 32) + __reduce_min_sync(~0U, -t) + int(__reduce_or_sync(~0U, t)))",
     [](int) { return sum_below(32); }},
    {"r = one * (__syncthreads_count(t < 50) + 100 * __syncthreads_or(t == 99) + __syncthreads_and(t))",
     [](int) { return 150; }},
    {"atomicAdd(s, v); atomicAdd_block(s, v); __syncthreads(); r = s[0]", [](int) { return 2 * sum_below(128); }},
    {"s[t] = v; r = atomicExch(s + t, 0)", [](int t) { return t; }},
    {"__shared__ __half2 h; h = make_half2(0, 0); __syncthreads(); atomicAdd(&h, make_half2(0, one));"
     "__syncthreads(); r = h.y", [](int) { return 128; }},
    {"int* p = (int*)s; int old = *p, was; do { was = old;"
     "old = atomicCAS(p, was, __float_as_int(__int_as_float(was) + v)); } while (old != was);"
     "__syncthreads(); r = s[0]", [](int) { return sum_below(128); }},
    {"__shared__ unsigned n[4]; n[t % 4] = 0; __syncthreads(); atomicInc(n, 9); atomicDec(n + 1, 9);"
     "atomicMax(n + 2, t); atomicXor_system(n + 3, t + 1); __syncthreads(); r = one * n[t % 4]",
     [](int t) { return std::array{8, 2, 127, 128}.at(t % 4); }},
    {"s[t] = v; r = *(float*)__cvta_shared_to_generic(unsigned(__cvta_generic_to_shared(s + t)));"
     "r *= __isShared(s) + __isGlobal(y) + __isShared(y)", [](int t) { return 2 * t; }},
    {"float* own = y + 128 * 17 + t; __stcs(own, v); float* p = new (s + t) float; memcpy(p, own, 4); r = *p",
     [](int t) { return t; }},
    {"float* p = (float*)malloc(8); p[1] = v; r = p[1]; free(p)", [](int t) { return t; }}};

const std::string group_headers = R"(#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_pipeline.h>
namespace cg = cooperative_groups;
#define BLOCK cg::this_thread_block()
#define TILE(n) auto g = cg::tiled_partition<n>(BLOCK))";

const std::vector<CudaTeamwork> group_cases{
    {"TILE(8); r = cg::reduce(g, v, cg::plus<float>())", [](int t) { return t / 8 * 64 + 28; }},
    {"TILE(64); r = cg::reduce(g, v, cg::greater<float>())", [](int t) { return t | 63; }},
    {"TILE(128); r = cg::reduce(g, v, cg::plus<float>())", [](int) { return sum_below(128); }},
    {"TILE(128); r = cg::inclusive_scan(g, v)", [](int t) { return sum_below(t + 1); }},
    {"TILE(64); r = cg::exclusive_scan(g, v)", [](int t) { return sum_below(t) - sum_below(t & 64); }},
    {"TILE(16); r = cg::exclusive_scan(g, one) + one * g.meta_group_rank()", [](int t) { return t % 16 + t / 16; }},
    {"TILE(64); r = g.shfl(v, 37) + one * (g.any(t == 100) + 2 * g.all(t < 100))",
     [](int t) { return t < 64 ? 39 : 102; }},
    {"TILE(4); r = g.shfl_down(make_float3(0, 0, v), 1).z + one * g.ballot(t % 4 == 1)",
     [](int t) { return std::min(t + 1, t | 3) + 2; }},
    {"TILE(32); auto part = cg::labeled_partition(g, t % 32 % 3);"
     "r = cg::reduce(part, one, cg::plus<float>()) + one * 100 * part.meta_group_rank()",
     [](int t) { return std::array{11, 111, 210}.at(t % 32 % 3); }},
    {"TILE(32); r = cg::binary_partition(g, t % 2).shfl_up(v, 1)", [](int t) { return t % 32 < 2 ? t : t - 2; }},
    {"cg::thread_group g = cg::tiled_partition(BLOCK, 4); s[t] = v; g.sync(); r = s[t ^ 3] + one * g.size()",
     [](int t) { return (t ^ 3) + 4; }},
    {"TILE(32); r = cg::invoke_one_broadcast(g, [&] { return one; })", [](int) { return 1; }},
    {"y[t + 128 * 12] = v; BLOCK.sync(); cg::memcpy_async(BLOCK, s + 1, y + 128 * 12, 4 * 127); cg::wait(BLOCK); r = s[t]",
     [](int t) { return std::max(t - 1, 0); }},
    {"y[t + 128 * 13] = v; __pipeline_memcpy_async(s + t, y + t + 128 * 13, 4); __pipeline_commit();"
     "__pipeline_wait_prior(0); r = s[t]", [](int t) { return t; }}};

const std::string library_headers = R"(#include <cooperative_groups.h>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cuda/atomic>
#include <cuda/pipeline>
#include <cuda/std/array>
#include <cuda/std/complex>
#define CUB(...) using B = cub::__VA_ARGS__; __shared__ B::TempStorage room; B b(room))";

const std::vector<CudaTeamwork> library_cases{
    {"CUB(BlockReduce<float, 128>); r = b.Sum(v); r = t ? 0 : r", [](int t) { return t == 0 ? sum_below(128) : 0; }},
    {"CUB(BlockScan<double, 128>); double d = v; b.ExclusiveSum(d, d); r = d", [](int t) { return sum_below(t); }},
    {"CUB(BlockRadixSort<int, 128, 1, float>); int key[]{-t}; float value[]{v}; b.Sort(key, value); r = value[0]",
     [](int t) { return 127 - t; }},
    {"cuda::atomic_ref<float, cuda::thread_scope_block>(s[0]) += v; __syncthreads(); r = s[0]",
     [](int) { return sum_below(128); }},
    {"cuda::std::array<cuda::std::complex<float>, 1> z{{{v, 0}}}; r = (z[0] * cuda::std::complex<float>(0, 2)).imag()",
     [](int t) { return 2 * t; }},
    {"__shared__ cuda::barrier<cuda::thread_scope_block> bar; if (t == 0) init(&bar, 128); __syncthreads();"
     "s[t] = v; bar.arrive_and_wait(); r = s[127 - t]", [](int t) { return 127 - t; }},
    {"__shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;"
     "auto pipe = cuda::make_pipeline(cooperative_groups::this_thread_block(), &state, 64);"
     "for (int i = 0; i < 5; ++i) { float* p = s + i % 2 * 64 + t % 64; if (t < 64) { pipe.producer_acquire();"
     "*p = v * i; pipe.producer_commit(); } else { pipe.consumer_wait(); r += *p; pipe.consumer_release(); } }",
     [](int t) { return t < 64 ? 0 : 10 * (t - 64); }}};
// clang-format on

TEST(CudaThreads, WarpFunctionsAndAtomics) {
    check_teamwork(warp_headers, warp_cases);
}

TEST(CudaThreads, CooperativeGroups) {
    check_teamwork(group_headers, group_cases);
}

TEST(CudaThreads, CubAndLibcudacxx) {
    if (!has_cuda_libraries()) {
        GTEST_SKIP() << "no CUDA Toolkit";
    }
    check_teamwork(library_headers, library_cases);
}

constexpr const char* curand_kernel = R"(#include <curand_kernel.h>
__global__ void k(unsigned* y) {
    curandStatePhilox4_32_10_t philox;
    curand_init(0, 0, 0, &philox);
    y[0] = curand(&philox);
    curandState xorwow;
    curand_init(7, 3, 5, &xorwow);
    y[1] = curand(&xorwow);
    y[2] = 1000 * curand_normal(&xorwow) + 10000;
})";

TEST(CudaThreads, CurandGivesItsOwnNumbers) {
    if (!has_cuda_libraries()) {
        GTEST_SKIP() << "no CUDA Toolkit";
    }
    std::vector<unsigned> ours(3);
    TestKernel("k.cu", curand_kernel).run(grid({1}, {1}), ours);
    EXPECT_EQ(ours[0], 0x6627e8d5U); // Philox's first word, with a key and a counter of zero.
    if (real_cuda_device() != nullptr) {
        std::vector<unsigned> theirs(3);
        TestKernel(*real_cuda_device(), "k.cu", curand_kernel).run(grid({1}, {1}), theirs);
        EXPECT_EQ(ours, theirs);
    }
}

TEST(CudaThreads, BlocksWaitForTheGrid) {
    TestKernel kernel("k.cu", R"(#include <cooperative_groups.h>
__global__ void k(int* x, int* y) {
    const auto all = cooperative_groups::this_grid();
    x[all.thread_rank()] = all.block_rank();
    all.sync();
    y[all.thread_rank()] = x[all.size() - 1 - all.thread_rank()];
})");
    std::vector<int> x(6);
    std::vector<int> y(6);
    kernel.run(grid({6}, {2}), x, y);
    EXPECT_EQ(y, (std::vector{2, 2, 1, 1, 0, 0}));
}

TEST(CudaThreads, AtomicsCanWaitForALaterWarp) {
    for (const char* waits :
         {"atomicAdd(&flag, 0) == 0", "atomicOr_block(&flag, 0) == 0",
          "atomicCAS(&flag, 0, 0) == 0", "atomicExch(&flag, 0) == 0",
          "__nv_atomic_load_n(&flag, 0) == 0", "__nv_atomic_fetch_add(&flag, 0, 0) == 0",
          "__nv_atomic_exchange_n(&flag, 0, 0) == 0",
          "one = 1, !__nv_atomic_compare_exchange_n(&flag, &one, 2, false, 0, 0)"}) {
        std::vector<int> y(1);
        TestKernel("k.cu", fmt::format(R"(__global__ void k(int* y) {{
    __shared__ int flag;
    int one = flag = 0;
    __syncthreads();
    if (threadIdx.x == 32) atomicExch(&flag, 1);
    if (threadIdx.x == 0) {{ while ({}) {{}} *y = 1; }}
}})",
                                       waits))
            .run(grid({64}, {64}), y);
        EXPECT_EQ(y[0], 1) << waits;
    }
}

TEST(CudaThreads, AtomicSumsFlushInGlobalMemoryOnly) {
    const std::string text = R"(__global__ void k(float tiny, float* y) {
    __shared__ float sum;
    sum = 0;
    atomicAdd(y, tiny);
    __nv_atomic_add(y, tiny, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    atomicAdd(&sum, tiny);
    y[1] = sum;
})";
    constexpr float tiny = 0x1p-130F;
    const auto results = [&](TestKernel kernel) {
        std::vector<float> y(2);
        kernel.run(grid({1}, {1}), tiny, y);
        return y;
    };
    EXPECT_EQ(results({"k.cu", text}), (std::vector{0.0F, tiny}));
    EXPECT_EQ(results({"k.cu", text, wide_settings}), (std::vector{2 * tiny, tiny}));
    if (real_cuda_device() != nullptr) {
        EXPECT_EQ(results({*real_cuda_device(), "k.cu", text}), (std::vector{0.0F, tiny}));
    }
}

TEST(CudaThreads, KernelsAreReadAsNvrtcReadsThem) {
    TestKernel kernel("k.cu", R"(
#if defined __clang__ || defined __GNUC__ || defined __x86_64__ || !defined __CUDACC_RTC__
#error
#endif
template <class T> __global__ void other(T*) {}
template <> __global__ void other<int>(int*) {}
template __global__ void other<float>(float*);
struct Shape { int blockDim, warpSize; };
int unmarked(dim3 size) { return size.x; }
__global__ void k(int* y);
__global__ void __launch_bounds__(64) k(int* y) { y[threadIdx.x] = unmarked(blockDim); })");
    std::vector<int> y(2);
    kernel.run(grid({2}, {2}), y);
    EXPECT_EQ(y, (std::vector{2, 2}));
}

TEST(CudaThreads, WhatHasNoModelIsRefusedWithItsLine) {
    for (const char* call : {"*y = clock()", "assert(*y)", "__trap()", "*y = tex2D<int>(0, 0, 0)",
                             "*y = __clusterDim().x"}) {
        std::vector<int> y(1);
        try {
            TestKernel("k.cu", fmt::format("__global__ void k(int* y) {{\n{};\n}}", call))
                .run(grid({1}, {1}), y);
            ADD_FAILURE() << call;
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), ErrorCode::unsupported) << call;
            EXPECT_EQ(error.line(), 2) << call;
        }
    }
}

/// Statements whose results CUDA defines to the bit, once nothing is fused.
std::string seeded_cuda_kernel(unsigned seed) {
    const std::array steps{
        "f[{0}] = f[{1}] * f[{2}] - f[{0}];",
        "f[{0}] = f[{1}] / (1 + fabsf(f[{2}]));",
        "f[{0}] = sqrtf(fabsf(fmaf(f[{0}], f[{1}], f[{2}])));",
        "f[{0}] = double(f[{1}]) * 0.1 + f[{2}];",
        "f[{0}] = __hmul_rn(__half(__saturatef(f[{1}])), __half(0.7f));",
        "f[{0}] += __shfl_xor_sync(~0U, f[{1}], 1 + {2});",
        "s[t] = f[{1}]; __syncthreads(); f[{0}] = s[n[{2}] % 64]; __syncthreads();",
        "f[{0}] = __fsub_rd(f[{1}], n[{2}] % 1000 * 0.003f);",
        "if (f[{1}] < f[{2}]) n[{0}] += __float2uint_rn(f[{0}] * 99);",
        "for (int i = 0; i < n[{1}] % 4; ++i) f[{0}] = f[{0}] / 3 + f[{2}];",
        "n[{0}] = __funnelshift_l(n[{1}], n[{2}], t) * 2654435761U;",
        "n[{0}] ^= __ballot_sync(~0U, f[{1}] > f[{2}]);"};
    std::mt19937 random(seed);
    std::string text = "#include <cuda_fp16.h>\n__global__ void k(float* y) {\n"
                       "const unsigned t = threadIdx.x; __shared__ float s[64];\n";
    for (int part = 0; part < 16; ++part) {
        text += "{ unsigned n[]{t, t * t, ~t, 7 * t}; float f[]{t / 7.0f, -1.3f, 3.0f / (t + 1), "
                "0.2f};\n";
        for (int step = 0; step < 24; ++step) {
            const std::array picks{random() % steps.size(), random() % 4, random() % 4,
                                   random() % 4};
            text +=
                fmt::format(fmt::runtime(steps.at(picks[0])), picks[1], picks[2], picks[3]) + "\n";
        }
        text += fmt::format("y[{} * 64 + t] = f[0] + f[1] + f[2] + f[3] + n[0] % 8; }}\n", part);
    }
    return text + "}\n";
}

TEST(CudaThreads, SeededKernelsGiveTheBitsOfAGpu) {
    for (unsigned seed = 0; seed < (real_cuda_device() != nullptr ? 6 : 1); ++seed) {
        const std::string text = seeded_cuda_kernel(seed);
        std::vector<float> ours(std::size_t{16} * 64);
        TestKernel("k.cu", text, {}, {"--fmad=false"}).run(grid({64}, {64}), ours);
        EXPECT_TRUE(std::ranges::all_of(ours, [](float value) { return std::isfinite(value); }));
        if (real_cuda_device() != nullptr) {
            std::vector<float> theirs(ours.size());
            TestKernel(*real_cuda_device(), "k.cu", text, {"--fmad=false"})
                .run(grid({64}, {64}), theirs);
            const auto [mine, other] = std::ranges::mismatch(ours, theirs);
            EXPECT_TRUE(mine == ours.end())
                << fmt::format("seed {}, y[{}]: emulator {:a}, GPU {:a}", seed, mine - ours.begin(),
                               *mine, *other);
        }
    }
}

} // namespace
} // namespace ulpbench::engine
