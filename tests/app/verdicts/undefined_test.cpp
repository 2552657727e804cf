// Code that gives the right answer here, and that its language does not promise one for.
#include "tests/app/verdicts/trial_kernel.h"

namespace ulpbench {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// For a kernel with a second output.
std::string printed_with_z(const TrialKernel& kernel, const std::string& type) {
    const Workspace folder;
    const std::vector<std::string> words = kernel.write_to(folder);
    std::string text = read_text(folder.path() / "experiment.toml");
    text.replace(text.find("'y']"), 4, "'y', 'z']");
    folder.write("experiment.toml",
                 "data.z = { shape = [128], output = true, type = '" + type + "' }\n" + text);
    return folder.cli(words).output;
}

TEST(Undefined, AFactorOfMul24HasOnly24Bits) {
    expect_clean({"cl", "y[i] = x[i] * mad24(i - 64, 8388607, 1 << 30);"});
    EXPECT_THAT(
        findings_of(TrialKernel{"cl", "y[i] = x[i] * mad24(i, 8388607, 2000000000);"}.point()),
        Contains("integer_overflow:2"));
    EXPECT_THAT(findings_of(TrialKernel{"cl", "y[i] = x[i] * mul24(i, 8388608);"}.point()),
                Contains("undefined_operand:2"));
}

TEST(Undefined, AFreedArrayIsOutOfBounds) {
    const TrialKernel kernel{
        "cpp", "#include <vector>\nvoid k(const float* x, float* y) {"
               "std::vector<float> v(x, x + 128); const float* p = &v[64]; v.push_back(1);\n"
               "for (int i = 0; i < 128; ++i) y[i] = p[i / 4] / 3; }"};
    EXPECT_THAT(kernel.printed(), HasSubstr("which has been freed"));
    EXPECT_EQ(kernel.point()["status"], "wrong");
}

TEST(Undefined, AVectorsElementsEndWithItsSize) {
    const auto reading = [](const std::string& index) {
        return TrialKernel{"cpp",
                           "#include <vector>\nvoid k(const float* x, float* y) {"
                           "std::vector<float> v(x, x + 128); v.resize(60); v.push_back(2);\n"
                           "for (int i = 0; i < 128; ++i) y[i] = v[" +
                               index + "] / 3; }"};
    };
    expect_clean(reading("i % 61"));
    EXPECT_THAT(findings_of(reading("i % 62").point()), Contains("unwritten_read:3"));
}

TEST(Undefined, AStandardAlgorithmOverflowsForItsCaller) {
    const TrialKernel kernel{
        "cpp", "#include <numeric>\nvoid k(const float* x, float* y) {"
               "int v[128]; for (int i = 0; i < 128; ++i) v[i] = x[i] * 1e8f;\n"
               "for (int i = 0; i < 128; ++i) y[i] = std::accumulate(v, v + i, 1); }"};
    EXPECT_THAT(findings_of(kernel.point()), Contains("integer_overflow:3"));
}

TEST(Undefined, AnUnwrittenValueCountsEvenIfOnlyANegativeOneWouldShow) {
    const TrialKernel kernel{"cl", "__local float s[64]; if (t < 60) s[t] = -1;"
                                   "barrier(CLK_LOCAL_MEM_FENCE);\ny[i] = fmin(s[t], -x[i]);"};
    EXPECT_THAT(findings_of(kernel.point()), Contains("unwritten_read:3"));
}

TEST(Undefined, AbsTakesAnIntInC) {
    const Json point =
        TrialKernel{.ending = "c", .body = "y[0] = abs(-x[0]);", .y = "shape = [1], expected = [1]"}
            .point();
    EXPECT_EQ(point["status"], "ok") << point;
}

TEST(Undefined, AScalarSelectAndPtxWithNoOperandsCanBeRewritten) {
    expect_clean({.ending = "cl",
                  .body = "y[i] = select(1.0f, x[i] / 3, i > 3 && t < 9);",
                  .precision = "f64"});
    expect_clean(
        {.ending = "cu", .body = R"(y[i] = x[i] / 3; asm("membar.gl;");)", .precision = "f64"});
}

TEST(Undefined, TheLowPartOfASplitNumberCannotBeJudged) {
    const TrialKernel kernel{
        "cl",
        "__kernel void k(__global const float* x, __global float* y, __global float* z) {"
        "const int i = get_global_id(0); y[i] = x[i] * x[i]; z[i] = fma(x[i], x[i], -y[i]); }"};
    EXPECT_THAT(printed_with_z(kernel, "f32"),
                HasSubstr("nothing could check it. With no rounding 'z'"));
}

TEST(Undefined, NorCanIntegersThatFollowAStoredScale) {
    const TrialKernel kernel{
        .ending = "cu",
        .body = "#include <cuda_fp16.h>\n__global__ void k(const float* x, int* y, half* z) {"
                "const int i = blockIdx.x * 64 + threadIdx.x; z[i] = __float2half(x[i] / 127);"
                "y[i] = roundf(9 / __half2float(z[i])); }",
        .y = "shape = [128], type = 'i32'"};
    EXPECT_THAT(printed_with_z(kernel, "f16"),
                HasSubstr("nothing could check it. Some integers are 1 off"));
}

TEST(Undefined, AJumpThatOnlyCAllowsIsNoFaultOfTheSource) {
    const Json point =
        TrialKernel{"c", "if (x[0] < 0) goto end; int n = 1; y[0] = n;\nend:;"}.point();
    EXPECT_EQ(point["status"], "unsupported") << point;
}

#ifdef __x86_64__
TEST(Undefined, APackedSumThatWrapsIsToldOf) {
    const auto adding = [](const std::string& term) {
        return TrialKernel{"cpp",
                           "#include <emmintrin.h>\nvoid k(const float* x, float* y) { for (int i "
                           "= 0; i < 128; i += 4)\n"
                           "_mm_storeu_ps(y + i, _mm_cvtepi32_ps(_mm_add_epi32(_mm_set1_epi32(i), "
                           "_mm_set1_epi32(" +
                               term + ")))); }"};
    };
    expect_clean(adding("-7"));
    EXPECT_THAT(findings_of(adding("2147483600").point()), Contains("faults_unchecked:3"));
}
#endif

TEST(Undefined, ZerosThatOnlyTheKernelVouchesForAreNoPass) {
    TrialKernel kernel{
        .ending = "cl", .body = "if (i < 2) y[i] = 1 / 2 * x[i];", .y = "shape = [2]"};
    EXPECT_EQ(kernel.point()["status"], "unchecked");
    kernel.y += ", expected = [0, 0]";
    EXPECT_EQ(kernel.point()["status"], "ok");
}

} // namespace
} // namespace ulpbench
