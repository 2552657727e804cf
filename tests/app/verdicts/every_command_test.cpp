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
