// Faults in a set-up step, and in the launches after a costly one.
#include "tests/app/verdicts/trial_kernel.h"

namespace ulpbench {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// A sound kernel, whose input is made by `body`, on line 2.
Json after_set_up(const std::string& ending, const std::string& body,
                  const std::vector<std::string>& command = {"run"}) {
    const Workspace folder;
    const bool is_opencl = ending == "cl";
    folder.write("make." + ending, fmt::format("{}\n{} }}",
                                               is_opencl ? "__kernel void make(__global float* x) {"
                                                           "const int i = get_global_id(0);"
                                                         : "void make(float* x) {",
                                               body));
    const TrialKernel kernel{
        .ending = "cl",
        .body = "y[i] = x[i] / 3;",
        .x = "shape = [128]",
        .keys = fmt::format("global = [128]\nlocal = [64]\n"
                            "[[setup]]\nsource = 'make.{}'\nentry = 'make'\nargs = ['x']\n{}",
                            ending, is_opencl ? "global = [128]\nlocal = [48]" : "")};
    return kernel.answer(command, folder);
}

TEST(SetUpFaults, TheLineOfTheStepIsNamed) {
    for (const auto& [ending, body] :
         {std::pair{"cl", "x[i] = i + 1;"},
          {"cpp", "for (int i = 0; i <= 128; ++i) x[i] = i + 1;"},
          {"cpp", "float d[4] = {1, 2, 3, 4}; for (int i = 0; i < 128; ++i) x[i] = d[i % 5];"}}) {
        const Json point = after_set_up(ending, body)["points"][0];
        EXPECT_EQ(point["status"], "build_error") << body;
        EXPECT_THAT(point["message"].get<std::string>(),
                    HasSubstr(fmt::format("make.{}:2:1: in the set-up step", ending)));
    }
    for (const std::vector<std::string>& command : std::vector<std::vector<std::string>>{
             {"trace"}, {"hunt"}, {"mend", "--digits", "5"}, {"profile"}}) {
        const Json answer = after_set_up("cl", "x[i] = i + 1;", command);
        EXPECT_EQ(answer["exit"], 1) << command[0];
        EXPECT_THAT(answer.dump(), HasSubstr("make.cl:2")) << command[0];
    }
    EXPECT_EQ(after_set_up("cl", "x[i] = i + 1;", {"run", "--no-fault-checks"})["exit"], 0);
}

TEST(SetUpFaults, ZerosPaddingAndSizesInBytesAreNoFaults) {
    for (const auto& [ending, body] :
         {std::pair{"cl", "if (i < 128) x[i] = i + 1;"},
          {"cpp", "for (int i = 0; i < 300; ++i) x[i % 100] += 1;"},
          {"cl", "float4 p; p.xyz = i + 1; if (i < 32) vstore4(p, i, x);"},
          {"cl", "__local char pool[192]; __local float* s = (__local float*)pool;"
                 "s[i % 48] = i + 1; if (i < 128) x[i] = s[i % 48];"}}) {
        EXPECT_EQ(after_set_up(ending, body)["points"][0]["status"], "ok") << body;
    }
}

/// Each launch costs about 1e5, and the last reads past `x` by `slip`, too little to show.
Json after_launches(int launches, int slip) {
    return TrialKernel{
        .ending = "cl",
        .body = fmt::format("__kernel void k(__global const float* x, __global float* y, int t) {{"
                            "const int i = get_global_id(0); float s = 0;\n"
                            "for (int j = 0; j < 128; ++j) s += x[j];\n"
                            "y[i] = s + (x[i + (t == {} ? {} : 0)] > 0 ? 1e-5f : 2e-5f); }}",
                            launches - 1, slip),
        .keys = fmt::format("global = [128]\nlocal = [64]\nsteps = [{{ repeat = {}, steps = "
                            "[{{ args = ['x', 'y', 'step'] }}] }}]",
                            launches)}
        .point();
}

TEST(LaterLaunches, AreCheckedIfTheyCanBeReached) {
    EXPECT_THAT(findings_of(after_launches(500, 1)), Contains("out_of_bounds:3"));
    const Json sound = after_launches(500, 0);
    EXPECT_EQ(sound["status"], "ok");
    EXPECT_THAT(sound.dump(), testing::Not(HasSubstr("faults_unchecked")));
}

TEST(LaterLaunches, AreSaidToBeUncheckedIfTheyCannot) {
    const Json point = after_launches(10000, 0);
    EXPECT_EQ(point["status"], "ok");
    EXPECT_THAT(point.dump(), HasSubstr("launches were not checked"));
}

} // namespace
} // namespace ulpbench
