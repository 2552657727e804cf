// The cases of a test's verdict that real kernels cannot be relied on to give.
#include "core/analysis/compare/shortfall_text.h"
#include "tests/support/made_up_run.h"

#include <gmock/gmock.h>

namespace ulpbench {
namespace {

using testing::HasSubstr;

Run run_of_one_point() {
    Run run = made_up_run();
    run.points = {made_up_point(made_up_key(100), 1e-3)};
    return run;
}

std::string told_at_one_digit(const Run& run) {
    return shortfall_text(run, accuracy_shortfalls(run, {.digits = {1}}));
}

TEST(Requirements, OnlyAMeasuredAndCheckedPointCanPass) {
    auto run = run_of_one_point();
    EXPECT_EQ(told_at_one_digit(run), "");
    for (const Status status :
         {Status::unchecked, Status::wrong, Status::build_error, Status::crashed, Status::timeout,
          Status::skipped, Status::unsupported}) {
        run.points[0].status = status;
        EXPECT_NE(told_at_one_digit(run), "") << name_of(status);
        EXPECT_FALSE(speed_shortfalls(compare_runs(run, run)).empty()) << name_of(status);
    }
    run.points.clear();
    EXPECT_THAT(told_at_one_digit(run), HasSubstr("no point"));
    EXPECT_FALSE(speed_shortfalls(compare_runs(run_of_one_point(), run)).empty());
}

TEST(Requirements, DigitsExcuseNoFailureThatTheyDoNotMeasure) {
    auto run = run_of_one_point();
    run.points[0].status = Status::inaccurate;
    OutputErrors& output = run.points[0].outputs[0].second;
    output.metrics->failed = 1;
    output.checked = output.elements;
    EXPECT_EQ(told_at_one_digit(run), "");
    output.checked = output.elements / 2;
    EXPECT_THAT(told_at_one_digit(run), HasSubstr("is inaccurate"));
    output.checked = output.elements;
    output.type = ElementType::i32;
    EXPECT_THAT(told_at_one_digit(run), HasSubstr("is inaccurate"));
}

TEST(Requirements, ARacyKernelCannotVouchForItself) {
    auto run = run_of_one_point();
    run.points[0].findings.push_back({FindingCode::race, "k.cl:3: it races."});
    run.points[0].outputs[0].second.independent = false;
    EXPECT_THAT(told_at_one_digit(run), HasSubstr("its digits prove nothing"));
    run.points[0].outputs[0].second.independent = true;
    EXPECT_EQ(told_at_one_digit(run), "");
}

TEST(Requirements, NorCanOneThatConvertsAFloatToAnIntegerTooSmall) {
    auto run = run_of_one_point();
    run.points[0].findings.push_back({FindingCode::range_exceeded, "k.cl:3: 300 is no uchar."});
    run.points[0].outputs[0].second.independent = false;
    EXPECT_THAT(told_at_one_digit(run), HasSubstr("its digits prove nothing"));
    // An overflow to infinity is defined, and the reference does not share it.
    run.points[0].findings.push_back({FindingCode::not_finite, "'y' holds infinity."});
    EXPECT_EQ(told_at_one_digit(run), "");
}

TEST(Requirements, AnInconclusiveTimeFailsIfItIsBeyondTheThreshold) {
    const auto run = run_of_one_point();
    RunComparison comparison = compare_runs(run, run);
    comparison.points[0].speed = {Speed::inconclusive, 1.04};
    EXPECT_TRUE(speed_shortfalls(comparison).empty());
    comparison.points[0].speed.ratio = 1.3;
    EXPECT_THAT(speed_shortfalls(comparison).at(0).text, HasSubstr("may be slower"));
}

} // namespace
} // namespace ulpbench
