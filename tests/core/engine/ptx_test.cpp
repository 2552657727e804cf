// Inline PTX that touches memory or waits, what it keeps wide, and what is refused.
#include "tests/core/engine/engine_rig.h"

#include <gmock/gmock.h>

#include <numeric>

namespace ulpbench::engine {
namespace {

constexpr int ptx_block = 64;

/// `x[i]` is `i`. `s` is shared memory, and `at` the shared address of `s[t]`.
std::string ptx_block_kernel(const std::string& body, const std::string& before = "") {
    return before + R"(
__global__ void k(const int* x, int* y) {
    __shared__ __align__(16) int s[512];
    __shared__ unsigned long long state;
    const int t = threadIdx.x;
    const unsigned at = __cvta_generic_to_shared(s + t), bar = __cvta_generic_to_shared(&state);
    int r = 0, a = 0, b = 0, c = 0;
)" + body + "\ny[t] = r; }";
}

struct PtxBehaviour {
    std::string name;
    std::string body;
    std::function<int(int)> expected;
    std::string before{};
};

const std::vector<PtxBehaviour> ptx_behaviours{
    {"vector_loads", R"(
asm("ld.global.nc.L1::no_allocate.v4.u32 {%0, %1, %2, %3}, [%4+16];"
    : "=r"(r), "=r"(a), "=r"(b), "=r"(c) : "l"(x + 4 * t));
r += 1000 * c;)",
     [](int t) { return 4 * t + 4 + 1000 * (4 * t + 7); }},
    {"signed_bytes", R"(
asm volatile("st.shared.u8 [%1+1], %2; ld.shared::cta.s8 %0, [%1+%3];"
             : "=r"(r) : "r"(at), "r"(t + 100), "n"(1) : "memory");)",
     [](int t) { return static_cast<signed char>(t + 100); }},
    {"address_spaces", R"(
s[t] = t;
asm volatile("{ .reg .u64 u; .reg .pred p; cvta.to.shared.u64 u, %1; ld.shared.u32 %0, [u];"
             "cvta.shared.u64 u, u; isspacep.shared p, u; @p add.u32 %0, %0, 100;"
             "isspacep.shared p, %2; @p mov.u32 %0, 0; }"
             : "=r"(r) : "l"(s + t), "l"(x) : "memory");)",
     [](int t) { return t + 100; }},
    {"atomics", R"(
s[t] = 0;
__syncthreads();
asm volatile("red.shared.add.s32 [%0], %1; red.shared.max.s32 [%0+4], %1;"
             "red.shared.inc.u32 [%0+8], 9;" :: "r"(at - 4 * t), "r"(t) : "memory");
__syncthreads();
r = s[t % 3];)",
     [](int t) {
         return std::array{2016, 63, 4}.at(t % 3);
     }},
    {"waiting_for_a_later_warp", R"(
s[t] = 0;
__syncthreads();
if (t == 63) asm volatile("st.release.cta.u32 [%0], 7;" :: "l"(s) : "memory");
__syncwarp();
while (r == 0) asm volatile("ld.acquire.cta.u32 %0, [%1];" : "=r"(r) : "l"(s) : "memory");)",
     [](int) { return 7; }},
    {"polling_with_atomics", R"(
s[t] = t == 3;
__syncthreads();
if (t == 32) for (int i = 0; i < 4; ++i) ((volatile int*)s)[i] = i == 3 ? 0 : 7;
if (t == 0) {
    while (a == 0) asm volatile("atom.shared.add.u32 %0, [%1], 0;" : "=r"(a) : "r"(at));
    while (b == 0) asm volatile("atom.shared.or.b32 %0, [%1+4], 0;" : "=r"(b) : "r"(at));
    while (c == 0) asm volatile("atom.shared.cas.b32 %0, [%1+8], 0, 0;" : "=r"(c) : "r"(at));
    do asm volatile("atom.shared.exch.b32 %0, [%1+12], 1;" : "=r"(r) : "r"(at)); while (r != 0);
    r = a + b + c;
})",
     [](int t) { return t == 0 ? 21 : 0; }},
    {"carry_between_statements", R"(
asm volatile("add.cc.u32 %0, %1, -32;" : "=r"(a) : "r"(t));
asm volatile("addc.u32 %0, 0, 0;" : "=r"(r));)",
     [](int t) { return t / 32; }},
    {"active_lanes", R"(if (t % 2) asm volatile("activemask.b32 %0;" : "=r"(r));)",
     [](int t) { return t % 2 * static_cast<int>(0xaaaaaaaa); }},
    {"named_barrier", R"(
if (t < 32) {
    asm volatile("bar.sync 1, 64;" ::: "memory");
    r = s[t + 32];
} else {
    s[t] = t;
    asm volatile("bar.arrive 1, 64;" ::: "memory");
})",
     [](int t) { return t < 32 ? t + 32 : 0; }},
    {"copy_with_zeros", R"(
asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2; cp.async.wait_all;"
             :: "r"(at + 12 * t), "l"(x + 4 * t), "r"(t % 5 * 4) : "memory");
r = s[4 * t + 2];)",
     [](int t) { return t % 5 > 2 ? 4 * t + 2 : 0; }},
    {"memory_barrier", R"(
if (t == 0) asm volatile("mbarrier.init.shared.b64 [%0], 64;" :: "r"(bar) : "memory");
__syncthreads();
for (int round = 0; round < 3; ++round) {
    s[64 * round + t] = t;
    asm volatile("{ .reg .pred p; mbarrier.arrive.shared.b64 _, [%0];"
                 "wait: mbarrier.try_wait.parity.shared.b64 p, [%0], %1; @!p bra wait; }"
                 :: "r"(bar), "r"(round % 2) : "memory");
    r += s[64 * round + 63 - t];
})",
     [](int t) { return 3 * (63 - t); }},
    {"barrier_of_the_library", R"(
__shared__ cuda::barrier<cuda::thread_scope_block> all;
if (t == 0) init(&all, 64);
__syncthreads();
s[t] = t;
all.arrive_and_wait();
r = s[63 - t];)",
     [](int t) { return 63 - t; }, "#include <cuda/barrier>"},
    {"tiles", R"(
for (int i = t; i < 512; i += 64) s[i] = i;
__syncthreads();
asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
             : "=r"(a), "=r"(b), "=r"(r), "=r"(c) : "r"(at + 28 * t) : "memory");)",
     [](int t) { return 8 * (t / 32 * 32 + 16 + t % 32 / 4) + t % 4; }},
    {"transposed_tiles", R"(
short* const row = (short*)s + t / 32 * 64 + t % 8 * 8;
asm volatile("stmatrix.sync.aligned.m8n8.x1.b16 [%0], {%1};"
             :: "l"(row), "r"(t % 32 * 0x20002 + 0x10000) : "memory");
__syncwarp();
asm volatile("ldmatrix.sync.aligned.m8n8.x1.trans.b16 {%0}, [%1];"
             : "=r"(r) : "l"(row) : "memory");)",
     [](int t) { return (t % 4 * 16 + t % 32 / 4) * 0x10001 + 0x80000; }},
};

void expect_behaviour(const PtxBehaviour& behaviour, TestKernel kernel) {
    std::vector<int> x(512);
    std::iota(x.begin(), x.end(), 0);
    std::vector<int> y(ptx_block);
    kernel.run(grid({ptx_block}, {ptx_block}), x, y);
    std::vector<int> expected(ptx_block);
    std::ranges::transform(std::span(x).first(ptx_block), expected.begin(), behaviour.expected);
    EXPECT_EQ(y, expected) << behaviour.name;
}

TEST(Ptx, MovesDataAndWaits) {
    const bool has_toolkit = has_cuda_libraries();
    for (const PtxBehaviour& each : ptx_behaviours) {
        if (each.before.starts_with("#include <cuda/") && !has_toolkit) {
            continue;
        }
        EXPECT_NO_THROW(expect_behaviour(each, {"k.cu", ptx_block_kernel(each.body, each.before)}))
            << each.name;
    }
    if (!has_toolkit) {
        GTEST_SKIP() << "no CUDA Toolkit, so its own barrier was left out";
    }
}

TEST(Ptx, MovesDataAndWaitsOnTheGpuAlike) {
    if (real_cuda_device() == nullptr) {
        GTEST_SKIP() << "no GPU";
    }
    for (const PtxBehaviour& each : ptx_behaviours) {
        const std::string text = ptx_block_kernel(each.body, each.before);
        EXPECT_NO_THROW(expect_behaviour(each, {*real_cuda_device(), "k.cu", text})) << each.name;
    }
}

TEST(Ptx, KeepsFloatsWide) {
    // Each takes a third from %1 to %0. %2 is the address of 32 shared bytes of its own.
    const std::vector<std::string> statements{
        "rcp.approx.ftz.f32 t, %1; div.rz.f32 %0, 1.0, t",
        ("cvt.f64.f32 d, %1; rcp.approx.ftz.f64 d, d; "
         "cvt.rn.f32.f64 t, d; div.approx.f32 %0, 1.0, t"),
        "lg2.approx.f32 t, %1; ex2.approx.ftz.f32 %0, t",
        "mul.rm.sat.f32 t, %1, %1; sqrt.approx.f32 %0, t",
        "neg.f32 t, %1; abs.f32 t, t; min.f32 t, t, 0.5; max.NaN.f32 %0, t, 0.1",
        "mul.f32 t, %1, 0.1; fma.rn.f32 %0, t, 9.0, t",
        "cvt.rna.tf32.f32 t, %1; mov.b32 %0, t",
        "cvt.f64.f32 d, %1; mov.b64 {t, u}, d; mov.b64 d, {t, u}; cvt.rz.f32.f64 %0, d",
        ("cvt.rn.f16x2.f32 t, %1, %1; add.f16x2 u, t, t; sub.f16x2 t, u, t; mov.b32 {g, h}, t;"
         "cvt.f32.f16 %0, h"),
        "cvt.rn.bf16x2.f32 t, %1, 0f00000000; prmt.b32 t, t, t, 0x1032; shl.b32 %0, t, 16",
        "cvt.rn.bf16.f32 h, %1; mov.b32 %0, {0, h}",
        ("cvt.rn.satfinite.e4m3x2.f32 h, %1, %1; cvt.rn.f16x2.e4m3x2 t, h; mov.b32 {g, h}, t;"
         "cvt.f32.f16 %0, g"),
        ("shfl.sync.bfly.b32 t|p, %1, 1, 31, -1; setp.lt.and.f32 p, t, 0.5, p; selp.f32 %0, t, "
         "0.0, "
         "p"),
        "st.shared.v2.f32 [%2], {%1, %1}; ld.volatile.shared.b64 d, [%2]; mov.b64 {_, %0}, d",
        ("st.shared.f32 [%2], %1; red.shared.add.f32 [%2], %1; atom.shared.exch.b32 t, [%2], 0;"
         "sub.f32 %0, t, %1"),
        ("stmatrix.sync.aligned.m8n8.x1.shared.b16 [%2], {%1};"
         "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%2]"),
        ("cvt.rn.f16x2.f32 t, %1, %1; movmatrix.sync.aligned.m8n8.trans.b16 t, t;"
         "mov.b32 {g, h}, t; cvt.f32.f16 %0, h"),
    };
    std::string text = "__global__ void k(float* y, float one) {\n"
                       "__shared__ __align__(16) float s[256]; float r;\n";
    for (const std::string& statement : statements) {
        text += "asm volatile(\"{ .reg .b16 g, h; .reg .b32 t, u; .reg .b64 d; .reg .pred p;" +
                statement + R"(; }" : "=f"(r) : "f"(one / 3),
                "r"((unsigned)__cvta_generic_to_shared(s + 8 * threadIdx.x)) : "memory");
                if (threadIdx.x == 5) *y++ = r;)";
    }
    // FP8 needs shadows for single bytes.
    TestKernel kernel("k.cu", text + "}",
                      {.arithmetic = Arithmetic::wide, .smallest_float_bytes = 1});
    kernel.run(grid({32}, {32}), std::vector<float>(statements.size()), 1.0F);
    const std::vector<Wide> results = kernel.wide(0);
    for (std::size_t i = 0; i < statements.size(); ++i) {
        EXPECT_LT(relative_error(results[i], Wide(1) / 3), 1e-30) << statements[i];
    }
    EXPECT_TRUE(kernel.emulated().narrowed_lines().empty());
}

TEST(Ptx, RefusesWhatItDoesNotKnow) {
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"wgmma.fence.sync.aligned;", "wgmma.fence"},
        {"cp.async.bulk.commit_group;", "cp.async.bulk"},
        {"mov.u32 %0, %%smid;", "%smid"},
        {"add.oddly.s32 %0, %0, 1;", "add.oddly.s32"},
        {"add.s32 %0, %0;", "add.s32"},
        {"add.s32 %0, %0, (1", "ends within an instruction"},
        {"{ .reg .b32 t;", "spans several asm statements"},
    };
    for (const auto& [assembly, named] : refusals) {
        try {
            TestKernel kernel("k.cu", "__global__ void k(int* y) {\nasm volatile(\"" + assembly +
                                          "\" : \"+r\"(*y)); }");
            kernel.run(grid({1}, {1}), std::vector<int>(1));
            ADD_FAILURE() << assembly << " ran";
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), ErrorCode::unsupported) << error.what();
            EXPECT_THAT(error.what(), testing::HasSubstr(named));
            EXPECT_EQ(error.line(), 2) << assembly;
        }
    }
}

} // namespace
} // namespace ulpbench::engine
