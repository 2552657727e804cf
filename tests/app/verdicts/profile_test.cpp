// `profile` names the lines that take the time, and says so where it cannot.
#include "core/inspect/profile_point.h"
#include "tests/app/verdicts/trial_kernel.h"

namespace ulpbench {
namespace {

using testing::HasSubstr;

constexpr const char* one_slow_line =
    "for (int i = 0; i < 128; ++i) { float sum = x[i] * 2;\n"
    "for (int k = 0; k < 2000; ++k) sum += __builtin_sinf(sum + k);\n"
    "y[i] = x[i] + 0 * sum; }";

double total_share(const Json& lines) {
    double total = 0;
    for (const Json& line : lines) {
        total += line["share"].get<double>();
    }
    return total;
}

TEST(Profile, TimeInALibraryCountsForTheLineThatCallsIt) {
    const Json profile =
        TrialKernel{"cpp", one_slow_line, "shape = [128], fill = 'uniform(1, 2)'"}.answer(
            {"profile"});
    EXPECT_EQ(profile["exit"], 0);
    EXPECT_EQ(profile["lines"][0]["line"], 3);
    EXPECT_GT(profile["lines"][0]["share"], 0.9);
    EXPECT_NEAR(total_share(profile["lines"]), 1, 1e-9);
    EXPECT_TRUE(profile.at("energy_j").is_null());
}

TEST(Profile, SaysWhereItHasNoLines) {
    const Json profile =
        TrialKernel{"cl", "y[i] = x[i];", "shape = [128], fill = 'uniform(1, 2)'"}.answer(
            {"profile"});
    EXPECT_EQ(profile["lines"], Json::array());
    EXPECT_THAT(profile["summary"].back().get<std::string>(), HasSubstr("only for C++"));
}

TEST(Profile, OnAGpuItSaysWhatBoundsTheKernel) {
    const Workspace folder;
    if (folder.cli({"devices"}).output.find("cuda:0") == std::string::npos) {
        GTEST_SKIP() << "there is no CUDA device";
    }
    const Json profile = Json::parse(folder
                                         .cli({"profile", "matmul", "--kernel", "cuda-tuned",
                                               "--precision", "f32", "--set", "n=2048", "--json"})
                                         .output);
    EXPECT_EQ(profile["occupancy"]["limit"], "registers");
    const double watts = profile["energy_j"].get<double>() / profile["median_s"].get<double>();
    EXPECT_TRUE(watts > 10 && watts < 2000) << watts;
    if (profile["counters"].empty()) {
        GTEST_SKIP() << profile["remark"];
    }
    EXPECT_THAT(profile["summary"].dump(), HasSubstr("bound by f32 arithmetic"));
    EXPECT_EQ(profile["lines"][0]["file"], "tuned_f32.cu");
    EXPECT_NEAR(total_share(profile["lines"]), 1, 1e-9);
}

TEST(Profile, AnInlinedInstructionCountsOnceAndEachEntryByItsLaunches) {
    const std::string raw =
        R"("ID","gpu__time_duration.sum","sm__issue_active.avg.pct_of_peak_sustained_elapsed"
"","ns","%"
"0","1,000","12.5"
"1","3,000","no data"
)";
    const std::string heading = R"("Line No","Source","Address","Source","# Samples")";
    const std::string source = R"csv("File Path","/here/k.cu"
"Function Name","first(int, float *)"
)csv" + heading + R"csv(
"2","<Unable to open source file>","-","-","30"
"","","0x10","FADD R1, R2, R3","30"
"9","<Unable to open source file>","-","-","40"
"","","0x10","FADD R1, R2, R3","30"
"","","0x20","EXIT","10"
"File Path","/toolkit/cuda_fp16.hpp"
"Function Name","second()"
)csv" + heading + R"csv(
"700","","-","-","5"
"","","0x90","HADD2","5"
)csv";
    Profile profile{.entries = {{"first", 9}, {"second", 1}}};
    ASSERT_TRUE(add_nsight_pages(profile, raw, source, {{"k.cu", ""}}, "k.cu"));
    EXPECT_EQ(profile.entries[0].share, 0.75);
    EXPECT_EQ(profile.entries[0].counters, (Named<double>{{"issue_use", 0.125}}));
    std::vector<std::pair<int, double>> lines;
    lines.reserve(profile.lines.size());
    for (const TimeLine& line : profile.lines) {
        lines.emplace_back(line.line, line.share);
    }
    EXPECT_THAT(lines, testing::ElementsAre(std::pair(2, 0.5625), std::pair(0, 0.25),
                                            std::pair(9, 0.1875)));
    profile.entries.pop_back();
    EXPECT_FALSE(add_nsight_pages(profile, raw, source, {}, "k.cu"));
}

} // namespace
} // namespace ulpbench
