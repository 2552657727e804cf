// What each README tells the reader to look at is really there.
#include "tests/kernels/catalogue.h"

#include <gtest/gtest.h>

namespace ulpbench {
namespace {

struct Lesson {
    std::string experiment;
    ParamLists params;
    std::string loser;
    std::string keeper;
    double digits_apart = 0;
};

TEST(Lessons, OneKernelFailsInF32WhereAnotherKeepsTheDigits) {
    const std::vector<Lesson> lessons{
        {"cancellation", {{"offset", {10000}}}, "cpu-naive", "cpu-stable", 6},
        {"fft", {{"n", {65536}}}, "cpu-recurrence", "cpu-table", 2},
        {"float-float", {{"distance", {0.1}}}, "cpu-plain", "cpu-pairs", 6},
        {"heat", {{"time_steps", {8192}}}, "cpu-weights", "cpu-increment", 0.5},
        {"inverse", {{"condition", {1}}}, "cpu-no-pivoting", "cpu-pivoting", 1},
        {"nearest-neighbour", {{"offset", {1000}}}, "cpu-expanded", "cpu-direct"},
        {"special-values", {}, "cpu-relaxed", "cpu-strict"},
        {"summation", {{"n", {4e6}}}, "cpu-serial", "cpu-compensated", 3},
        {"summation-exact", {{"n", {100001}}}, "cpu-dropped", "cpu-whole"},
    };
    for (const Lesson& lesson : lessons) {
        SCOPED_TRACE(lesson.experiment);
        const ulpbench::Run run =
            run_snapshot(shared_session(), quick_example(lesson.experiment),
                         {{"cpu"}, {Precision::f32}, {lesson.loser, lesson.keeper}, lesson.params});
        const Point& loser = point_of(run, lesson.loser, Precision::f32);
        const Point& keeper = point_of(run, lesson.keeper, Precision::f32);
        EXPECT_EQ(name_of(loser.status), "inaccurate");
        EXPECT_FALSE(is_failure(loser));
        EXPECT_EQ(name_of(keeper.status), "ok");
        if (lesson.digits_apart > 0) {
            EXPECT_GT(least_digits(keeper).value_or(0) - least_digits(loser).value_or(99),
                      lesson.digits_apart);
        }
    }
}

TEST(Lessons, ASumInSixteenBitsStopsGrowing) {
    const ulpbench::Run run =
        run_snapshot(shared_session(), quick_example("half-precision"),
                     {.devices = {"cpu"}, .params = {{"length", {16384}}, {"count", {4}}}});
    for (const auto& [precision, ceiling] :
         {std::pair{Precision::f16, 2048}, {Precision::bf16, 256}}) {
        const Point& narrow = point_of(run, "cpu-narrow", precision);
        EXPECT_EQ(name_of(narrow.status), "inaccurate");
        EXPECT_EQ(narrow.outputs.at(0).second.metrics.value_or(ErrorMetrics{}).worst.value,
                  ceiling);
        EXPECT_EQ(name_of(point_of(run, "cpu-wide", precision).status), "ok");
    }
}

Point first_kernel_with(const std::string& old_text, const std::string& new_text) {
    Snapshot snapshot = quick_example("first-kernel");
    edit_file(snapshot, "plain.cl", old_text, new_text);
    return run_snapshot(shared_session(), snapshot,
                        {{"opencl:portable"}, {Precision::f32}, {"opencl-plain"}, {{"n", {1000}}}})
        .points.at(0);
}

TEST(Lessons, TheTutorialsEditsFailAsItSays) {
    EXPECT_TRUE(has_finding(first_kernel_with("i < n", "i < n - 1"), FindingCode::unwritten));
    EXPECT_TRUE(has_finding(first_kernel_with("i < n", "i <= n"), FindingCode::overrun));
    EXPECT_EQ(first_kernel_with("x[i] + y[i]", "(x[i] + 1000) + y[i] - 1000").status,
              Status::inaccurate);
}

} // namespace
} // namespace ulpbench
