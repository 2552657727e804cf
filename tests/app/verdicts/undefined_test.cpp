// Code that gives the right answer here, and that its language does not promise one for.
#include "tests/app/verdicts/trial_kernel.h"

namespace ulpbench {
namespace {

using testing::Contains;
using testing::HasSubstr;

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
    TrialKernel kernel{
        "cl",
        "__kernel void k(__global const float* x, __global float* y, __global float* z) {"
        "const int i = get_global_id(0); y[i] = x[i] * x[i]; z[i] = fma(x[i], x[i], -y[i]); }"};
    const Workspace folder;
    std::vector<std::string> words = kernel.write_to(folder);
    std::string text = read_text(folder.path() / "experiment.toml");
    text.replace(text.find("'y']"), 4, "'y', 'z']");
    folder.write("experiment.toml", "data.z = { shape = [128], output = true }\n" + text);
    EXPECT_THAT(folder.cli(words).output,
                HasSubstr("nothing could check it. With no rounding 'z'"));
}

TEST(Undefined, ZerosThatOnlyTheKernelVouchesForAreNoPass) {
    TrialKernel kernel{
        .ending = "cl", .body = "if (i < 2) y[i] = 1 / 2 * x[i];", .y = "shape = [2]"};
    EXPECT_EQ(kernel.point()["status"], "unchecked");
    kernel.y += ", expected = [0, 0]";
    EXPECT_EQ(kernel.point()["status"], "ok");
}

} // namespace
} // namespace ulpbench
