// Sentences, plots and tables, on a run whose answers can be worked out by hand.
#include "core/analysis/plots/plots.h"
#include "core/analysis/point_choices.h"
#include "core/analysis/summary/crossover.h"
#include "core/analysis/summary/headline.h"
#include "tests/support/made_up_run.h"

#include <gmock/gmock.h>

#include <cmath>

namespace ulpbench {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// The CPU takes n µs and the card 100 µs, or 400 µs with transfers. f64 takes twice as long.
Run race_of_two() {
    Run run = made_up_run();
    run.devices.push_back(made_up_device(Backend::cpu, "cpu", "Chip B"));
    for (const double n : {10, 1000, 10000}) {
        for (const Precision precision : {Precision::f64, Precision::f32}) {
            const double cost = precision == Precision::f64 ? 2e-6 : 1e-6;
            const double digits = precision == Precision::f64 ? 15 : 7;
            Point host = made_up_point({"loop", "cpu", precision, {{"n", n}}}, n * cost, digits);
            Point card =
                made_up_point({"plain", "cuda:0", precision, {{"n", n}}}, 100 * cost, digits);
            host.time->round_trip_s = n * cost;
            card.time->upload_s = 200 * cost;
            card.time->download_s = 100 * cost;
            card.time->round_trip_s = 400 * cost;
            run.points.insert(run.points.end(), {host, card});
        }
    }
    return run;
}

std::vector<std::string> summary_of(const Run& run) {
    std::vector<std::string> texts;
    for (const Sentence& sentence : summarize(run)) {
        texts.push_back(sentence.text);
    }
    return texts;
}

Point& crash(Point& point) {
    point = {.key = point.key, .status = Status::crashed, .message = "SIGSEGV"};
    return point;
}

TEST(Summary, AnswersWhatPeopleAskFirst) {
    const auto texts = summary_of(race_of_two());
    EXPECT_EQ(texts.at(0), "12 of 12 points passed.");
    EXPECT_THAT(texts.at(1), HasSubstr("right to 7.0 digits in f32 and 15.0 in f64"));
    EXPECT_THAT(texts, Contains(HasSubstr("f64 takes 2.0x as long as f32 and keeps 15.0 digits "
                                          "against 7.0 (plain at n=10000)")));
    EXPECT_THAT(texts, Contains(HasSubstr("beats the CPU from about n=100 (100x at n=10000); with "
                                          "transfers, from about n=400 (25x at n=10000)")));
    EXPECT_THAT(texts, Contains(HasSubstr("50% upload, 25% kernel and 25% download")));
}

TEST(Summary, PutsProblemsFirstAndNeverQuotesAFailedTime) {
    auto run = race_of_two();
    run.points.back().status = Status::inaccurate;
    crash(run.points.front());
    const std::vector<Sentence> sentences = summarize(run);
    EXPECT_EQ(sentences.at(0).point, 0U);
    EXPECT_THAT(sentences.at(0).text, HasSubstr("crashed: SIGSEGV."));
    EXPECT_EQ(sentences.at(2).text, "10 of 12 points passed; 2 failed.");
    EXPECT_THAT(summary_of(run), Contains("loop f32 n=10000 on Chip B CPU takes 10 ms."));
    EXPECT_EQ(leading_point(run), 0U);
}

TEST(Summary, SaysWhatWasNotChecked) {
    auto run = race_of_two();
    run.points[0].outputs[0].second.independent = false;
    run.points[1].status = Status::unchecked;
    run.points[2].outputs[0].second.checked = 50;
    const auto texts = summary_of(run);
    EXPECT_THAT(texts, Contains(HasSubstr("logic not checked: the reference for loop")));
    EXPECT_THAT(texts, Contains(HasSubstr("No reference could judge plain")));
    EXPECT_THAT(texts, Contains(HasSubstr("50 of 10000 elements; the rest were not checked")));
}

TEST(Summary, TellsThePointThatChangedMostFromTheBaseline) {
    auto baseline = made_up_run();
    auto run = made_up_run();
    baseline.points = {made_up_point(made_up_key(1), 1), made_up_point(made_up_key(2), 1)};
    run.points = {made_up_point(made_up_key(1), 1), made_up_point(made_up_key(2), 1.44)};
    EXPECT_THAT(describe_change(run, baseline).text, HasSubstr("n=2: 7.0 digits, 1.4x the time"));
}

TEST(Crossover, ACardThatFallsBehindAgainHasNone) {
    auto run = race_of_two();
    run.points.back().time->median_s = 1;
    const auto found = find_crossovers(run, false);
    EXPECT_EQ(std::ranges::find(found, Precision::f32, &Crossover::precision)->kind,
              Crossover::Kind::never);
    EXPECT_NEAR(std::ranges::find(found, Precision::f64, &Crossover::precision)->x, 100, 1e-6);
}

TEST(Plots, ColourMeansKernelAndLineMeansPrecisionAndFailuresShow) {
    auto run = race_of_two();
    crash(run.points[4]);
    const Plot plot = sweep_plot(run, {});
    ASSERT_EQ(plot.series.size(), 4U);
    EXPECT_EQ(plot.series[0].colour, plot.series[2].colour);
    EXPECT_NE(plot.series[0].colour, plot.series[1].colour);
    EXPECT_EQ(plot.series[0].line, LineStyle::dashed);
    EXPECT_EQ(plot.series[2].line, LineStyle::solid);
    EXPECT_TRUE(plot.series[0].marks.at(1).failed);
    EXPECT_NEAR(plot.guides.at(0).x, 100, 1e-6);
    const Plot speed_up = sweep_plot(
        run,
        {.metric = Metric::speed_up, .round_trip = true, .speed_up_over = series_names(run).at(0)});
    EXPECT_NEAR(speed_up.series.back().marks.back().y, 25, 1e-9);
}

TEST(Plots, FailuresWithNoValueHideNeitherEachOtherNorAMeasurement) {
    auto run = race_of_two();
    crash(run.points[4]);
    crash(run.points[5]);
    const Plot plot = sweep_plot(run, {});
    EXPECT_LT(plot.series[0].marks.at(1).y, plot.series[1].marks.at(1).y);
    EXPECT_LT(plot.series[1].marks.at(1).y, 10e-6);
}

TEST(Plots, NoAxisOffersFewerThanNoDigits) {
    auto run = made_up_run();
    run.points = {made_up_point(made_up_key(1), 1, 0), made_up_point(made_up_key(2), 1, 0)};
    EXPECT_EQ(axis_ticks(sweep_plot(run, {.metric = Metric::digits}).y, 8).at(0).value, 0);
}

TEST(Plots, OneSizeGivesBarsAndTheFrontHoldsOnlyTheUnbeaten) {
    auto run = race_of_two();
    run.points.erase(run.points.begin(), run.points.end() - 4);
    const Plot bars = sweep_plot(run, {});
    EXPECT_EQ(bars.y.fixed_ticks.size(), 2U);
    EXPECT_EQ(bars.series.at(0).bars.at(0).label, "f32: 10 ms");
    EXPECT_LT(bars.series.at(0).bars.at(0).y[1], bars.series.at(1).bars.at(0).y[0]);
    const Series front = trade_off_plot(run, {{"n", 10000}}, Metric::time).series.back();
    ASSERT_FALSE(front.marks.empty());
    for (const Mark& mark : front.marks) {
        EXPECT_LE(mark.x, 200e-6);
    }
}

TEST(Plots, ALogAxisHasLabelledPlacesForZeroAndNan) {
    Axis axis{.unit = Unit::seconds, .logarithmic = true};
    fit_axis(axis, {0, 1e-6, 1e-3, NAN});
    EXPECT_GE(axis_fraction(axis, 0), 0);
    EXPECT_LT(axis_fraction(axis, 0), axis_fraction(axis, 1e-6));
    EXPECT_GT(axis_fraction(axis, NAN), axis_fraction(axis, 1e-3));
    EXPECT_LE(axis_fraction(axis, NAN), 1);
    std::vector<std::string> labels;
    for (const Tick& tick : axis_ticks(axis, 10)) {
        labels.push_back(tick.label);
    }
    EXPECT_THAT(labels, testing::IsSupersetOf({"0", "1 µs", "1 ms"}));
}

TEST(Plots, ErrorsAreFirstLaidOutAlongTheInputThatTheyDependOn) {
    ErrorMetrics metrics;
    metrics.profiles = {{.against = "weight", .ulp = {64, 63, 64}},
                        {.against = "angle", .ulp = {64, 8, 1}},
                        {.against = "", .ulp = {64, 2, 1}}};
    OutputErrors errors;
    errors.metrics = metrics;
    errors.shape = {12};
    EXPECT_THAT(profile_axes(errors), testing::ElementsAre("angle", "weight", ""));
    errors.shape = {3, 4};
    EXPECT_THAT(profile_axes(errors), testing::ElementsAre("", "angle", "weight"));
}

TEST(Tables, UsersTextIsNoFormulaInASpreadsheet) {
    auto run = race_of_two();
    run.points[0].key.kernel = "=1+1,\"x\"";
    EXPECT_THAT(table_csv(run_table(run, TableDetail::shown)), HasSubstr("\"'=1+1,\"\"x\"\"\""));
}

TEST(PointChoices, EachChangesOneThing) {
    const auto run = race_of_two();
    const PointChoices choices = point_choices(run, 5);
    EXPECT_THAT(choices.precisions, testing::ElementsAre(std::pair("f32", 7), std::pair("f64", 5)));
    EXPECT_EQ(choices.kernels.at(0).second, 4U);
    EXPECT_EQ(choices.params.at(2), (std::pair<std::string, std::size_t>("n=10000", 9)));
}

} // namespace
} // namespace ulpbench
