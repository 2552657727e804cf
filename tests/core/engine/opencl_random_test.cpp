// Seeded random OpenCL kernels give the same bits on the emulator as on a real device.
#include "tests/core/engine/engine_rig.h"

#include <fmt/format.h>

#include <random>

namespace ulpbench::engine {
namespace {

/// Writes kernels of just those operations whose results the specification fixes. In a form, "F",
/// "D", "U" and "V" stand for an expression of float, double, uint and float4, "C" for a condition,
/// "S" for a statement, and "@" for the number of a variable.
class RandomOpencl {
public:
    explicit RandomOpencl(unsigned seed) : random_(seed) {}

    std::string kernel() {
        std::string text = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
                           "#pragma OPENCL FP_CONTRACT OFF\n"
                           "__kernel void k(__global const float* x, __global double* y) {\n"
                           "__local float tile[16]; uint i = get_global_id(0), l = i % 16;\n"
                           "float own[4] = {1, 2, 3, 4}; y += i * 64;\n";
        for (int index = 0; index < 4; ++index) {
            text += fmt::format("float f{0} = x[i + {0}]; double d{0} = f{0} / 3.0; "
                                "uint u{0} = as_uint(f{0}); float4 v{0} = vload4({0}, x + i);\n",
                                index);
        }
        for (int round = 0; round < 8; ++round) {
            text += expanded("S\nS\nS\ntile[l] = F;\n", 3) + "barrier(CLK_LOCAL_MEM_FENCE);\n" +
                    expanded("f@ = tile[U % 16];\n", 1) + "barrier(CLK_LOCAL_MEM_FENCE);\n" +
                    expanded("*y++ = F; *y++ = D; *y++ = U; *y++ = own[U % 4];\n"
                             "vstore4(convert_double4(V), 0, y); y += 4;\n",
                             2);
        }
        return text + "}\n";
    }

private:
    std::string expanded(std::string_view form, int depth) {
        // The first two of each kind end the recursion.
        static const std::map<char, std::vector<std::string_view>> forms{
            {'F',
             {"f@", "v@.s@", "0.@1f", "(F + F)", "(F - F)", "(F * F)", "fma(F, F, F)", "(-F)",
              "fabs(F)", "floor(F)", "(float)D", "(float)(U % 1000)", "(C ? F : F)", "own[U % 4]",
              "fmod(F, 1.@f)", "ldexp(F, (int)(U % 5) - 2)", "x[U % 64]"}},
            {'D',
             {"d@", "1.@3", "(D + D)", "(D - F)", "(D * D)", "(D / D)", "sqrt(fabs(D))",
              "fma(D, D, D)", "rint(D)", "(double)F", "(double)U", "(C ? D : D)"}},
            {'U',
             {"u@", "i", "(U + U)", "(U * U)", "(U ^ U)", "(U >> U)", "(U / (U | 1))",
              "rotate(U, U)", "mul_hi(U, U)", "popcount(U)", "(uint)(char)U", "(uint)C",
              "convert_uint_sat_rte(fmin(fabs(F), 9.0f) * 99)"}},
            {'V',
             {"v@", "v@.wzxy", "(V + V)", "(V * F)", "(V - V)", "fma(V, V, V)",
              "(float4)(F, V.zx, F)", "(V < V ? V : V)", "shuffle(V, (uint4)(U, 1, U, 2))"}},
            {'C', {"(f@ < f@)", "(u@ % 2 == 0)", "(F >= F)", "(D < D)", "(C && C)", "(C || !C)"}},
            {'S',
             {"f@ = F;", "u@ += U;", "d@ = D;", "v@ = V;", "v@.yw = V.lo;", "own[U % 4] = F;",
              "if (C) { S } else { S }", "for (uint j = U % 4; j > 0; --j) { S S }",
              "switch (U % 3) { case 0: S case 1: S break; default: S }"}},
        };
        std::string text;
        for (const char letter : form) {
            if (const auto kind = forms.find(letter); kind != forms.end()) {
                const std::size_t choices = depth == 0 ? 2 : kind->second.size();
                text += expanded(kind->second[random_() % choices], std::max(depth - 1, 0));
            } else {
                text += letter == '@' ? static_cast<char>('0' + random_() % 4) : letter;
            }
        }
        return text;
    }

    std::mt19937 random_;
};

class RandomOpenclKernel : public testing::TestWithParam<unsigned> {};

TEST_P(RandomOpenclKernel, GivesTheBitsOfADevice) {
    Device* const device = real_opencl_device();
    if (device == nullptr) {
        GTEST_SKIP() << "there is no OpenCL device";
    }
    std::mt19937 random(GetParam());
    std::vector<float> x(128);
    std::ranges::generate(x, [&] { return std::ldexp(static_cast<float>(random()), -30) - 2; });
    const std::string text = RandomOpencl(GetParam()).kernel();
    std::vector<double> ours(64 * 64);
    std::vector<double> theirs(ours.size());
    TestKernel("k.cl", text).run(grid({64}, {16}), x, ours);
    // A compiler may do `(float)(f / 3.0)` in float, whose division is otherwise approximate.
    TestKernel(*device, "k.cl", text, {"-cl-fp32-correctly-rounded-divide-sqrt"})
        .run(grid({64}, {16}), x, theirs);
    for (std::size_t index = 0; index < ours.size(); ++index) {
        const auto bits = [](double value) {
            return fmt::format("{:a}", value != value ? NAN : value);
        };
        ASSERT_EQ(bits(ours[index]), bits(theirs[index])) << "at " << index << " of\n" << text;
    }
}

INSTANTIATE_TEST_SUITE_P(Engine, RandomOpenclKernel, testing::Range(0U, 3U));

} // namespace
} // namespace ulpbench::engine
