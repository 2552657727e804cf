// No command passes a kernel that `run` finds wrong, or keeps quiet about what `run` warns of.
#include "tests/app/verdicts/trial_kernel.h"

namespace ulpbench {
namespace {

using testing::Contains;
using testing::HasSubstr;

using Words = std::vector<std::string>;

const std::vector<Words> commands{
    {"trace"}, {"mend", "--digits", "5"}, {"hunt", "--seconds", "1"}, {"profile"}};

const Json& verdict_in(const Json& answer) {
    return answer.contains("original") ? answer["original"]
           : answer.contains("worst")  ? answer["worst"]
                                       : answer;
}

TEST(EveryCommand, NamesTheLineOfAStrayWrite) {
    // The first and the last give right results. The others crash whatever runs them unwatched.
    for (const TrialKernel& kernel :
         {keeping_on_heap(127), keeping_on_heap(25),
          TrialKernel{"cl", "y[i] = x[i];\nif (i == 5) y[1L << 34] = 1;"},
          TrialKernel{"cu", "float h[4] = {0};\nh[t % 5] += 1; y[i] = x[i] / 3 + h[t % 4];"}}) {
        for (const Words& command : commands) {
            const Json answer = kernel.answer(command);
            SCOPED_TRACE(command[0] + " " + answer.dump());
            EXPECT_EQ(answer["exit"], 1);
            EXPECT_THAT(verdict_in(answer)["status"], testing::AnyOf("wrong", "crashed"));
            EXPECT_THAT(findings_of(verdict_in(answer)), Contains("out_of_bounds:3"));
        }
    }
}

TEST(EveryCommand, PrintsTheLineThatCrashed) {
    const TrialKernel kernel{"cl", "y[i] = x[i];\nif (i == 5) y[1L << 34] = 1;"};
    for (const Words& command : commands) {
        EXPECT_THAT(kernel.give_to(command).output, HasSubstr("k.cl:3")) << command[0];
    }
}

TEST(EveryCommand, FailsAKernelThatIsWrongWithinItsArrays) {
    const std::vector<std::pair<TrialKernel, std::string>> cases{
        {{"cl", "if (i < 127) y[i] = x[i] / 3;"}, "unwritten"},
        {{"cl", "y[i] = x[i] / 3; ((__global float*)x)[i] = 0;"}, "input"},
        {{"cu", "__shared__ float s[64]; if (t > 0) s[t] = x[i];\n__syncthreads(); y[i] = s[t];"},
         "k.cu:3"}};
    for (const auto& [kernel, cause] : cases) {
        for (const Words& command : commands) {
            const ProcessResult result = kernel.give_to(command);
            SCOPED_TRACE(command[0] + " " + kernel.body);
            EXPECT_EQ(result.exit.code, 1);
            EXPECT_THAT(result.output, HasSubstr(cause));
        }
    }
}

TEST(EveryCommand, ExplainNamesAFaultThatNoSwitchChanges) {
    const TrialKernel kernel{"cl", "y[i] = x[i] / 3;\ny[i] += 0 * x[i + 1];"};
    EXPECT_THAT(kernel.give_to({"explain"}).output,
                testing::AllOf(HasSubstr("k.cl:3"), testing::ContainsRegex("As written +wrong")));
}

TEST(EveryCommand, PassesTheSameKernelWithRoomEnough) {
    for (const Words& command : commands) {
        const Json answer = keeping_on_heap(128).answer(command);
        EXPECT_EQ(answer["exit"], 0) << answer;
        EXPECT_EQ(verdict_in(answer)["status"], "ok") << answer;
    }
}

TEST(EveryCommand, WarnsOfARaceThatDidNoHarm) {
    const TrialKernel kernel{"cl", "__local float s[64]; s[t] = x[i] / 3;\ny[i] = s[t] + s[0];"};
    for (const Words& command : commands) {
        EXPECT_THAT(kernel.give_to(command).output,
                    testing::AllOf(HasSubstr("k.cl:3"), HasSubstr("barrier")))
            << command[0];
    }
}

} // namespace
} // namespace ulpbench
