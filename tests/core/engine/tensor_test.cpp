// Tensor cores, through mma.sync and nvcuda::wmma: the right product, wide, and Hopper's bits.
#include "tests/core/engine/engine_rig.h"

#include <fmt/format.h>

#include <bit>
#include <random>

namespace ulpbench::engine {
namespace {

/// Each product has three matrices of doubles in `x`, `tensor_room` apart, and one in `y`. A and C
/// are by rows, and B by columns. Kernels convert, so that the tests need no narrow types.
constexpr int tensor_room = 4096;

const std::string tensor_prelude = R"(
#include <cuda_fp8.h>
#include <mma.h>
using namespace nvcuda::wmma;
using bf16 = __nv_bfloat16;
using e4m3 = __nv_fp8_e4m3;
using e5m2 = __nv_fp8_e5m2;
using s8 = signed char;
using u8 = unsigned char;

// The layouts of the PTX manual, for a register of `per` elements.
template <class T, class Word, int per>
__device__ Word word(const double* matrix, int line, int k, int step) {
    const double* from = matrix + (line + threadIdx.x / 4) * k + (4 * step + threadIdx.x % 4) * per;
    Word result = 0;
    if constexpr (per > 4) {
        constexpr int bits = 32 / per;
        for (int i = 0; i < per; ++i) result |= (int(from[i]) & (1 << bits) - 1) << i * bits;
    } else {
        T elements[per];
        for (int i = 0; i < per; ++i) elements[i] = T(from[i]);
        memcpy(&result, elements, sizeof(result));
    }
    return result;
}

__device__ int place(int i) {
    return (threadIdx.x / 4 + i / 2 * 8) * 8 + threadIdx.x % 4 * 2 + i % 2;
}

template <int m, int n, int k, class T, class S, class C, class D, bool turned>
__device__ void product(const double* x, double* y, double* room) {
    S* const a = (S*)room;
    S* const b = (S*)(room + 512);
    C* const c = (C*)(room + 1024);
    D* const d = (D*)(room + 1536);
    const int lane = threadIdx.x;
    __syncwarp();
    for (int i = lane; i < m * k; i += 32) a[turned ? i % k * 32 + i / k : i] = S(x[i]);
    for (int i = lane; i < n * k; i += 32) b[turned ? i % k * 32 + i / k : i] = S(x[4096 + i]);
    for (int i = lane; i < m * n; i += 32) c[turned ? i % n * m + i / n : i] = C(x[8192 + i]);
    __syncwarp();
    fragment<accumulator, m, n, k, C> before;
    fragment<accumulator, m, n, k, D> after;
    load_matrix_sync(before, c, turned ? m : n, turned ? mem_col_major : mem_row_major);
    if constexpr (turned) {
        fragment<matrix_a, m, n, k, T, col_major> left;
        fragment<matrix_b, m, n, k, T, row_major> right;
        load_matrix_sync(left, a, 32);
        load_matrix_sync(right, b, 32);
        mma_sync(after, left, right, before);
    } else {
        fragment<matrix_a, m, n, k, T, row_major> left;
        fragment<matrix_b, m, n, k, T, col_major> right;
        load_matrix_sync(left, a, k);
        load_matrix_sync(right, b, k);
        mma_sync(after, left, right, before);
    }
    store_matrix_sync(d, after, n, mem_row_major);
    __syncwarp();
    for (int i = lane; i < m * n; i += 32) y[i] = double(d[i]);
    // The GPU must have the same layout.
    for (int i = 0; i < after.num_elements; ++i) y[1024 + 32 * i + lane] = double(after.x[i]);
}
)";

struct TensorCase {
    std::string name;
    int m = 0;
    int n = 0;
    int k = 0;
    int least = 0; ///< Of whole numbers that its factors can hold.
    int most = 0;
    bool has_floats = true;
    std::string code;
};

struct TensorType {
    std::string ptx;
    std::string cpp;
    int bits = 0;
};

std::string tensor_registers(int& next, int count) {
    std::vector<std::string> names;
    while (std::ssize(names) < count) {
        names.push_back(fmt::format("%{}", next++));
    }
    return fmt::format("{{{}}}", fmt::join(names, ", "));
}

TensorCase mma_case(int m, int k, const TensorType& a, const TensorType& b, const TensorType& sum,
                    const std::string& suffix = "") {
    const bool is_double = a.bits == 64;
    const int per = is_double ? 1 : 32 / a.bits;
    const char* const word = is_double ? "double" : "unsigned";
    const char letter = is_double ? 'd' : 'r';
    std::vector<std::string> outputs;
    std::vector<std::string> inputs;
    while (std::ssize(outputs) < (sum.bits == 16 ? m / 8 : m / 4)) {
        outputs.push_back(fmt::format("\"+{}\"(c[{}])", letter, outputs.size()));
    }
    const int steps = k / per / 4;
    inputs.reserve(inputs.size() + steps * m / 8);
    for (int i = 0; i < steps * m / 8; ++i) {
        inputs.push_back(fmt::format("\"{}\"(word<{}, {}, {}>(x, {}, {}, {}))", letter, a.cpp, word,
                                     per, i * 8 % m, k, i * 8 / m));
    }
    for (int i = 0; i < steps; ++i) {
        inputs.push_back(fmt::format("\"{}\"(word<{}, {}, {}>(x + 4096, 0, {}, {}))", letter, b.cpp,
                                     word, per, k, i));
    }
    int next = 0;
    const std::string sums = tensor_registers(next, std::ssize(outputs));
    const std::string left = tensor_registers(next, steps * m / 8);
    const std::string right = tensor_registers(next, steps);
    const std::string name = fmt::format("mma.sync.aligned.m{}n8k{}.row.col.{}.{}.{}.{}{}", m, k,
                                         sum.ptx, a.ptx, b.ptx, sum.ptx, suffix);
    const std::string code = fmt::format(
        R"({0} s[{1}]; {2} c[{3}];
for (int i = 0; i < {1}; ++i) s[i] = {0}(x[8192 + place(i)]);
memcpy(c, s, sizeof(c));
asm volatile("{4} {5}, {6}, {7}, {5};" : {8} : {9});
memcpy(s, c, sizeof(c));
for (int i = 0; i < {1}; ++i) y[place(i)] = double(s[i]);)",
        sum.cpp, m / 4, word, outputs.size(), name, sums, left, right, fmt::join(outputs, ", "),
        fmt::join(inputs, ", "));
    const bool is_unsigned = a.bits == 1 || a.ptx.starts_with('u') || b.ptx.starts_with('u');
    return {name, m, 8, k, is_unsigned ? 0 : -4, a.bits == 1 ? 1 : 4, sum.ptx != "s32", code};
}

TensorCase wmma_case(int m, int n, int k, const std::string& types, bool turned) {
    const std::string name = fmt::format("product<{}, {}, {}, {}, {}>", m, n, k, types, turned);
    return {name,
            m,
            n,
            k,
            types.starts_with("u8") ? 0 : -4,
            4,
            !types.ends_with("int"),
            name + "(x, y, room);"};
}

std::vector<TensorCase> tensor_cases() {
    const TensorType f16{"f16", "half", 16};
    const TensorType bf16{"bf16", "bf16", 16};
    const TensorType tf32{"tf32", "float", 32};
    const TensorType f32{"f32", "float", 32};
    const TensorType f64{"f64", "double", 64};
    const TensorType e4m3{"e4m3", "e4m3", 8};
    const TensorType e5m2{"e5m2", "e5m2", 8};
    const TensorType s8{"s8", "s8", 8};
    const TensorType u8{"u8", "u8", 8};
    const TensorType s4{"s4", "int", 4};
    const TensorType b1{"b1", "int", 1};
    const TensorType s32{"s32", "int", 32};
    return {
        mma_case(16, 16, f16, f16, f32),
        mma_case(16, 8, f16, f16, f32),
        mma_case(16, 16, f16, f16, f16),
        mma_case(16, 16, bf16, bf16, f32),
        mma_case(16, 4, tf32, tf32, f32),
        mma_case(16, 8, tf32, tf32, f32),
        mma_case(8, 4, f64, f64, f64),
        mma_case(16, 16, f64, f64, f64),
        mma_case(16, 32, e4m3, e5m2, f32),
        mma_case(16, 16, e4m3, e4m3, f16),
        mma_case(8, 16, u8, s8, s32),
        mma_case(16, 32, s8, s8, s32, ".satfinite"),
        mma_case(16, 64, s4, s4, s32),
        mma_case(16, 256, b1, b1, s32, ".and.popc"),
        wmma_case(16, 16, 16, "half, half, float, float", false),
        wmma_case(32, 8, 16, "half, half, half, half", true),
        wmma_case(8, 32, 16, "half, half, float, half", false),
        wmma_case(8, 32, 16, "bf16, bf16, float, float", true),
        wmma_case(16, 16, 8, "precision::tf32, float, float, float", true),
        wmma_case(8, 8, 4, "double, double, double, double", false),
        wmma_case(16, 16, 16, "u8, u8, int, int", true),
        wmma_case(8, 32, 16, "s8, s8, int, int", false),
    };
}

/// Each block has its own data for every case.
std::string tensor_kernel(const std::vector<TensorCase>& cases) {
    std::string text = tensor_prelude + fmt::format(R"(
__global__ void k(const double* x, double* y) {{
__shared__ __align__(32) double room[2048];
x += blockIdx.x * {0} * 3 * 4096;
y += blockIdx.x * {0} * 4096;
)",
                                                    cases.size());
    for (const TensorCase& each : cases) {
        text += "{ " + each.code + " } x += 3 * 4096; y += 4096;\n";
    }
    return text + "}";
}

/// Small whole numbers, or floats with a spread of exponents that changes from block to block.
std::vector<double> tensor_inputs(const std::vector<TensorCase>& cases, int blocks, bool whole) {
    std::mt19937 random(1);
    std::vector<double> x;
    for (int block = 0; block < blocks; ++block) {
        for (const TensorCase& each : cases) {
            for (int i = 0; i < 3 * tensor_room; ++i) {
                const int spread = 1 + 3 * block;
                const double fraction = static_cast<int>(random()) * 0x1p-31;
                x.push_back(whole || !each.has_floats
                                ? each.least +
                                      static_cast<int>(random() % (each.most - each.least + 1))
                                : std::ldexp(fraction + fraction * 0x1p-33,
                                             2 - static_cast<int>(random() % spread)));
            }
        }
    }
    return x;
}

std::vector<double> tensor_results(TestKernel& kernel, const std::vector<double>& x, int blocks) {
    std::vector<double> y(x.size() / 3);
    kernel.run(grid({32U * blocks}, {32}), x, y);
    return y;
}

template <class Number>
void expect_products(const std::vector<TensorCase>& cases, const std::vector<double>& inputs,
                     const std::vector<Number>& results, double tolerance) {
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const TensorCase& each = cases[index];
        const auto x = std::span(inputs).subspan(index * 3 * tensor_room);
        int wrong = 0;
        for (int i = 0; i < each.m * each.n; ++i) {
            Wide sum = x[2 * tensor_room + i];
            for (int j = 0; j < each.k; ++j) {
                sum += Wide(x[i / each.n * each.k + j]) * x[tensor_room + i % each.n * each.k + j];
            }
            const auto error = static_cast<double>(results[index * tensor_room + i] - sum);
            wrong += std::abs(error) <= tolerance ? 0 : 1;
        }
        EXPECT_EQ(wrong, 0) << each.name;
    }
}

TEST(TensorCores, MultiplyInEveryShape) {
    const std::vector<TensorCase> cases = tensor_cases();
    const std::vector<double> x = tensor_inputs(cases, 1, true);
    TestKernel kernel("k.cu", tensor_kernel(cases));
    expect_products(cases, x, tensor_results(kernel, x, 1), 0);
}

TEST(TensorCores, AreExactWhenWide) {
    const std::vector<TensorCase> cases = tensor_cases();
    const std::vector<double> x = tensor_inputs(cases, 1, false);
    TestKernel kernel("k.cu", tensor_kernel(cases), wide_settings);
    tensor_results(kernel, x, 1);
    expect_products(cases, x, kernel.wide(1, ElementType::f64), 1e-30);
    EXPECT_TRUE(kernel.emulated().narrowed_lines().empty());
}

TEST(TensorCores, TruncateAsHopperDoes) {
    const std::vector<TensorCase> cases{tensor_cases().front()};
    std::vector<double> x(3 * tensor_room);
    // Row r of the result is 1 plus 16 products of `small[r]` and 2^-12.
    const std::array small{0x1p-13, 0x1p-14, -0x1p-14, 0x1.8p-13};
    for (std::size_t i = 0; i < 16 * small.size(); ++i) {
        x[i] = small.at(i / 16);
    }
    std::fill_n(x.begin() + tensor_room, tensor_room, 0x1p-12);
    std::fill_n(x.begin() + 2 * tensor_room, tensor_room, 1);
    TestKernel kernel("k.cu", tensor_kernel(cases));
    const std::vector<double> y = tensor_results(kernel, x, 1);
    EXPECT_EQ(y[0], 1 + 0x1p-21);
    EXPECT_EQ(y[8], 1);
    EXPECT_EQ(y[16], 1);
    EXPECT_EQ(y[24], 1 + 0x1p-21);
}

TEST(TensorCores, AgreeWithHopperToTheBit) {
    if (real_cuda_device() == nullptr) {
        GTEST_SKIP() << "no GPU";
    }
    TestKernel probe(*real_cuda_device(), "k.cu",
                     "__global__ void k(int* y) { *y = __CUDA_ARCH__; }");
    std::vector<int> architecture(1);
    probe.run(grid({1}, {1}), architecture);
    if (architecture[0] != 900) {
        GTEST_SKIP() << "the GPU is not a Hopper";
    }
    constexpr int blocks = 12;
    const std::vector<TensorCase> cases = tensor_cases();
    const std::vector<double> x = tensor_inputs(cases, blocks, false);
    TestKernel on_host("k.cu", tensor_kernel(cases));
    TestKernel on_gpu(*real_cuda_device(), "k.cu", tensor_kernel(cases));
    const std::vector<double> emulated = tensor_results(on_host, x, blocks);
    const std::vector<double> real = tensor_results(on_gpu, x, blocks);
    std::map<std::string, int> failures;
    for (std::size_t i = 0; i < real.size(); ++i) {
        const std::string& name = cases[i / tensor_room % cases.size()].name;
        if (emulated[i] != real[i] && ++failures[name] <= 3) {
            ADD_FAILURE() << fmt::format("{}, block {}, element {}: {:a} emulated, {:a} on the GPU",
                                         name, i / tensor_room / cases.size(), i % tensor_room,
                                         emulated[i], real[i]);
        }
    }
    EXPECT_EQ(failures, decltype(failures)());
}

TEST(TensorCores, MultiplyBitsAndNibbles) {
    TestKernel kernel("k.cu", R"(
#include <mma.h>
using namespace nvcuda::wmma;
template <class Use, int k, class T, class Layout>
__device__ auto filled(int value) {
    fragment<Use, 8, 8, k, T, Layout> result;
    fill_fragment(result, value);
    return result;
}
__global__ void k(int* y) {
    using namespace experimental::precision;
    auto sums = filled<accumulator, 32, int, void>(1);
    mma_sync(sums, filled<matrix_a, 32, s4, row_major>(-2),
             filled<matrix_b, 32, s4, col_major>(3), sums);
    auto counts = filled<accumulator, 128, int, void>(1);
    bmma_sync(counts, filled<matrix_a, 128, b1, row_major>(1),
              filled<matrix_b, 128, b1, col_major>(0), counts);
    y[0] = sums.x[1];
    y[1] = counts.x[0];
})");
    std::vector<int> y(2);
    kernel.run(grid({32}, {32}), y);
    EXPECT_EQ(y, (std::vector{-191, 129}));
    EXPECT_THROW(kernel.run(grid({16}, {16}), y), Error);
}

} // namespace
} // namespace ulpbench::engine
