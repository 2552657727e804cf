#include "core/analysis/compare/views.h"
#include "tests/support/made_up_run.h"

#include <gmock/gmock.h>

namespace ulpbench {
namespace {

using testing::ElementsAre;

/// Each device has its id as its name.
Run run_with_keys(const std::vector<PointKey>& keys) {
    Run run = made_up_run();
    run.devices.clear();
    for (const PointKey& key : keys) {
        if (find_run_device(run, key.device) == nullptr) {
            run.devices.push_back(made_up_device(Backend::cuda, key.device, key.device));
        }
        run.points.push_back(made_up_point(key, 1));
    }
    return run;
}

/// "0>1" for a pair, "0>" and ">1" for points on one side only.
std::vector<std::string> pairs_of(const Run& old_run, const Run& new_run, Across across) {
    const auto text = [](auto index) { return index ? std::to_string(*index) : ""; };
    std::vector<std::string> pairs;
    for (const PointPair& pair : pair_points(old_run, new_run, across)) {
        pairs.push_back(text(pair.old_point) + ">" + text(pair.new_point));
    }
    return pairs;
}

ComparedPoint verdict_on(const Point& before, const Point& after) {
    Run old_run = made_up_run();
    Run new_run = made_up_run();
    old_run.points = {before};
    new_run.points = {after};
    return compare_runs(old_run, new_run).points.at(0);
}

Point point_with(Status status, double digits = 7) {
    Point point = made_up_point(made_up_key(1), 1, digits);
    point.status = status;
    if (status > Status::wrong) {
        point.time.reset();
        point.outputs.clear();
    }
    return point;
}

} // namespace

TEST(Speed, WaitingBehindOtherProgramsIsNoChangeOfTheKernel) {
    const Point quiet = made_up_point(made_up_key(1), 1);
    const auto crowded = [](double seconds, double crowding) {
        Point point = made_up_point(made_up_key(1), seconds);
        if (point.time) {
            point.time->crowding = crowding;
        }
        return point;
    };
    EXPECT_EQ(verdict_on(quiet, crowded(20, 0.05)).speed.speed, Speed::slower);
    EXPECT_EQ(verdict_on(quiet, crowded(20, 0.5)).speed.speed, Speed::inconclusive);
    EXPECT_EQ(verdict_on(quiet, crowded(0.3, 0.5)).speed.speed, Speed::inconclusive);
    EXPECT_EQ(verdict_on(quiet, crowded(1, 0.5)).speed.speed, Speed::same);
    EXPECT_THAT(verdict_on(crowded(20, 0.5), quiet).speed.reason, testing::HasSubstr("old run"));
}

TEST(Speed, TheSummarySaysWhyThereIsNoVerdict) {
    auto old_run = made_up_run();
    auto new_run = made_up_run();
    old_run.points = {made_up_point(made_up_key(1), 1)};
    new_run.points = {made_up_point(made_up_key(1), 20)};
    EXPECT_THAT(summarize(compare_runs(old_run, new_run)).text, testing::EndsWith("1 the same."));
    if (auto& time = new_run.points[0].time) {
        time->crowding = 0.5;
    }
    EXPECT_THAT(summarize(compare_runs(old_run, new_run)).text,
                testing::HasSubstr("For 1 inconclusive point, other programs held the cores"));
}

TEST(Pairing, GoesByDeviceNameAndParameterValues) {
    const auto old_run = run_with_keys({{"k", "cuda:0", Precision::f32, {{"m", 1}, {"n", 2}}},
                                        {"k", "cuda:0", Precision::f64, {{"m", 1}, {"n", 2}}}});
    auto new_run = run_with_keys({{"k", "cuda:0", Precision::f32, {{"m", 1}, {"n", 2}}},
                                  {"k", "cuda:1", Precision::f32, {{"n", 2}, {"m", 1}}}});
    new_run.devices[0].name = "another card";
    new_run.devices[1].name = "cuda:0";
    EXPECT_THAT(pairs_of(old_run, new_run, Across::nothing), ElementsAre(">0", "0>1", "1>"));
}

TEST(Pairing, KeepsIdenticalCardsApart) {
    auto run = run_with_keys({{"k", "cuda:0"}, {"k", "cuda:1"}});
    run.devices[1].name = run.devices[0].name;
    EXPECT_THAT(pairs_of(run, run, Across::nothing), ElementsAre("0>0", "1>1"));
}

TEST(Pairing, AcrossWhatIsCompared) {
    const auto f32 = run_with_keys({{"k", "a", Precision::f32}});
    const auto f64 = run_with_keys({{"k", "a", Precision::f64}});
    const auto both = run_with_keys({{"k", "a", Precision::f32}, {"k", "a", Precision::f64}});
    EXPECT_THAT(pairs_of(f32, f64, Across::nothing), ElementsAre(">0", "0>"));
    EXPECT_THAT(pairs_of(f32, f64, Across::precision), ElementsAre("0>0"));
    EXPECT_THAT(pairs_of(both, both, Across::precision), ElementsAre("0>1"));
    EXPECT_THAT(pairs_of(both, f32, Across::precision), ElementsAre("1>0"));

    const auto named = run_with_keys({{"naive", "a"}, {"tiled", "a"}});
    const auto renamed = run_with_keys({{"blocked", "a"}, {"naive", "a"}});
    EXPECT_THAT(pairs_of(named, renamed, Across::kernel), ElementsAre("1>0", "0>1"));

    const auto two_cards = run_with_keys({{"k", "b"}, {"k", "c"}});
    const auto other_language = run_with_keys({{"k-cpp", "d"}});
    EXPECT_THAT(pairs_of(f32, two_cards, Across::device), ElementsAre("0>0", "0>1"));
    EXPECT_THAT(pairs_of(f32, other_language, Across::device), ElementsAre("0>0"));
    EXPECT_THAT(pairs_of(named, other_language, Across::device), ElementsAre(">0", "0>", "1>"));
}

TEST(AccuracyVerdict, CountsLostPassesAndDigits) {
    const Point passed = point_with(Status::ok);
    for (const Status status : {Status::inaccurate, Status::wrong, Status::build_error,
                                Status::crashed, Status::timeout, Status::unsupported}) {
        EXPECT_TRUE(is_regression(verdict_on(passed, point_with(status)))) << name_of(status);
        EXPECT_EQ(verdict_on(point_with(status), passed).accuracy, Accuracy::better);
        EXPECT_FALSE(is_regression(verdict_on(point_with(status), point_with(status))));
    }
    EXPECT_FALSE(is_regression(verdict_on(passed, point_with(Status::skipped))));
    EXPECT_TRUE(
        is_regression(verdict_on(point_with(Status::inaccurate), point_with(Status::wrong))));
    EXPECT_EQ(verdict_on(passed, point_with(Status::ok, 6.75)).accuracy, Accuracy::same);
    EXPECT_EQ(verdict_on(passed, point_with(Status::ok, 6.65)).accuracy, Accuracy::worse);
    EXPECT_EQ(verdict_on(passed, point_with(Status::ok, 7.35)).accuracy, Accuracy::better);

    Point other_reference = point_with(Status::ok, 5);
    other_reference.outputs[0].second.reference = ReferenceKind::f64;
    EXPECT_EQ(verdict_on(passed, other_reference).accuracy, Accuracy::same);

    Point two = passed;
    two.outputs.emplace_back("z", point_with(Status::ok, 3).outputs[0].second);
    Point traded = point_with(Status::ok, 6);
    traded.outputs.emplace_back("z", point_with(Status::ok, 6).outputs[0].second);
    EXPECT_EQ(verdict_on(two, traded).accuracy, Accuracy::worse);
}

TEST(AccuracyVerdict, NotesAWorstElementThatDigitsDoNotShow) {
    const auto with_ulp = [](double ulp) {
        Point point = point_with(Status::ok);
        point.outputs[0].second.metrics = ErrorMetrics{.max_ulp = ulp, .digits = 7};
        return point;
    };
    const ComparedPoint mended = verdict_on(with_ulp(64), with_ulp(2));
    EXPECT_EQ(mended.accuracy, Accuracy::same);
    EXPECT_EQ(mended.accuracy_reason, "the worst element went from 64 to 2 ULP");
    EXPECT_EQ(verdict_on(with_ulp(0), with_ulp(3)).accuracy_reason, "");
}

TEST(Changes, NameEachKindOfDifference) {
    auto old_run = made_up_run();
    old_run.points = {point_with(Status::ok)};
    old_run.snapshot.data = {{"x.npy", "", "aaaa", 8}};
    auto new_run = old_run;
    EXPECT_TRUE(compare_runs(old_run, new_run).changes.empty());

    new_run.snapshot.files["axpy.cu"] = "int i = index();\ny[i] = fma(a, x[i], y[i]);\n";
    new_run.snapshot.data[0].hash = "bbbb";
    new_run.devices[0].driver_version = "2.0";
    new_run.devices[0].compiler = "cc 2";
    new_run.seed = 2;
    new_run.points[0].build.options = "-O3 --use_fast_math";
    const std::vector<Change> changes = compare_runs(old_run, new_run).changes;
    std::vector<ChangeKind> kinds(changes.size());
    std::ranges::transform(changes, kinds.begin(), &Change::kind);
    ASSERT_THAT(kinds, ElementsAre(ChangeKind::source, ChangeKind::driver, ChangeKind::compiler,
                                   ChangeKind::inputs, ChangeKind::inputs, ChangeKind::options));
    EXPECT_THAT(changes[0].diff,
                testing::HasSubstr("-y[i] += a * x[i];\n+y[i] = fma(a, x[i], y[i]);\n"));
    EXPECT_EQ(describe(changes[0]), "source, axpy.cu: 1 line added, 1 removed");
}

TEST(ComparisonPlots, HoldTheRatiosAndEveryRun) {
    std::vector runs{made_up_run(), made_up_run(), made_up_run()};
    for (std::size_t at = 0; at < runs.size(); ++at) {
        runs[at].id = static_cast<RunId>(at + 1);
        for (const double n : {1000, 10}) {
            runs[at].points.push_back(made_up_point(made_up_key(n), n * runs[at].id));
        }
    }
    const std::vector<RunComparison> comparisons = compare_with_first(runs, {});
    const Series third = ratio_plot(comparisons).series.at(1);
    EXPECT_EQ(third.name, "plain, run 3");
    EXPECT_EQ(third.marks.at(0).x, 10);
    EXPECT_EQ(third.marks.at(0).y, 3);
    EXPECT_EQ(overlay_plot(comparisons, Metric::time).series.size(), 3);
    EXPECT_EQ(comparison_table(comparisons).rows.size(), 4);
}

} // namespace ulpbench
