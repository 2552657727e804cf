// Code that gives the right answer here, and that its language does not promise one for.
#include "tests/app/verdicts/trial_kernel.h"

namespace ulpbench {
namespace {

using testing::Contains;
using testing::HasSubstr;

TEST(Undefined, AFactorOfMul24HasOnly24Bits) {
    expect_clean({"cl", "y[i] = x[i] * mad24(i - 64, 8388607, 1 << 30);"});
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

TEST(Undefined, ZerosThatOnlyTheKernelVouchesForAreNoPass) {
    TrialKernel kernel{.ending = "cl", .body = "y[i] = 1 / 2 * x[i];"};
    EXPECT_EQ(kernel.point()["status"], "unchecked");
    kernel.y += ", expected = 0";
    EXPECT_EQ(kernel.point()["status"], "ok");
}

} // namespace
} // namespace ulpbench
