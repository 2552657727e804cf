// Figures, limits and findings of whole outputs.
#include "core/accuracy/compare.h"
#include "core/results/point.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <random>

namespace ulpbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Values = std::vector<double>;

Verdict judged(const Values& values, const Values& truth, Limits limits = {},
               ElementType type = ElementType::f32) {
    const Array output = Array::of(type, values);
    const Array reference = Array::of(ElementType::f128, truth);
    return compare_output(
        {.name = "y", .output = &output, .reference = &reference, .limits = limits});
}

std::vector<FindingCode> codes_of(const Verdict& verdict) {
    std::vector<FindingCode> codes;
    codes.reserve(verdict.findings.size());
    for (const Finding& finding : verdict.findings) {
        codes.push_back(finding.code);
    }
    return codes;
}

TEST(Compare, FiguresFollowTheirDefinitions) {
    const ErrorMetrics metrics = judged({3, 4.5, 0}, {3, 4, 0}).metrics;
    EXPECT_EQ(metrics.max_abs, 0.5);
    EXPECT_EQ(metrics.max_rel, 0.125);
    EXPECT_EQ(metrics.scaled, 0.125);
    EXPECT_NEAR(metrics.digits.value_or(-1), 1, 1e-12);
    EXPECT_EQ(metrics.max_ulp, 0x1p21);
    EXPECT_EQ(metrics.failed, 1);
    EXPECT_EQ(metrics.worst.index, 1);
    EXPECT_EQ(metrics.worst.reference, "4.0000000000000000000000000000000");
}

TEST(Compare, DigitsLieBetweenZeroAndWhatTheTypeHolds) {
    EXPECT_NEAR(judged({1}, {1}).metrics.digits.value_or(-1), 7.22, 0.01);
    EXPECT_NEAR(judged({1}, {1}, {}, ElementType::f64).metrics.digits.value_or(-1), 15.95, 0.01);
    EXPECT_EQ(judged({1e300}, {1}, {}, ElementType::f64).metrics.digits, 0);
    EXPECT_EQ(judged({1}, {0}).metrics.digits, 0);
    EXPECT_TRUE(judged({}, {}).passed);
}

TEST(Compare, ThereAreNoDigitsWhereNothingWasShown) {
    for (const auto& [values, truth, code] : std::vector<std::tuple<Values, Values, FindingCode>>{
             {{0, 0}, {0, 0}, FindingCode::all_zero},
             {{NAN, NAN}, {NAN, NAN}, FindingCode::not_finite},
             {{INFINITY, 0}, {INFINITY, 0}, FindingCode::not_finite},
             {{1, NAN}, {1, 1}, FindingCode::new_nan},
             {{1, INFINITY}, {1, 1}, FindingCode::overflow}}) {
        const Verdict verdict = judged(values, truth);
        EXPECT_EQ(verdict.metrics.digits, std::nullopt) << name_of(code);
        EXPECT_THAT(codes_of(verdict), ElementsAre(code));
    }
    const Verdict allowed = judged({1, NAN}, {1, NAN}, {.allow_nan = true});
    EXPECT_NEAR(allowed.metrics.digits.value_or(-1), 7.22, 0.01);
    EXPECT_THAT(codes_of(allowed), IsEmpty());
}

TEST(Compare, OutliersExcuseTheirShareAndNeverNan) {
    Values values(1000, 1);
    values[3] = values[4] = 2;
    const Verdict excused = judged(values, Values(1000, 1), {.outliers = 0.002});
    EXPECT_TRUE(excused.passed);
    EXPECT_THAT(codes_of(excused), ElementsAre(FindingCode::outliers));
    EXPECT_FALSE(judged(values, Values(1000, 1), {.outliers = 0.0019}).passed);
    values[3] = NAN;
    EXPECT_FALSE(judged(values, Values(1000, 1), {.outliers = 0.5}).passed);
}

TEST(Compare, MinDigitsHoldsTheOutputAsAWhole) {
    EXPECT_TRUE(judged({1.001, 2}, {1, 2}, {.min_digits = 3}).passed);
    const Verdict few = judged({1.00001, 2}, {1, 2}, {.min_digits = 6});
    EXPECT_FALSE(few.passed);
    EXPECT_THAT(few.message, HasSubstr("has 5.34 right digits"));
    EXPECT_FALSE(judged({NAN, 2}, {1, 2}, {.min_digits = 1}).passed);
}

TEST(Compare, TheReferencesOwnNoiseCountsAsZero) {
    const Verdict verdict = judged({1, 0, 1e-8, 1}, {1, 1e-34, -2e-34, 1});
    EXPECT_TRUE(verdict.passed);
    EXPECT_THAT(codes_of(verdict), IsEmpty());
    EXPECT_LT(verdict.metrics.max_ulp, 1);
}

TEST(Compare, NormsHoldAtTheEndsOfTheRange) {
    for (const double size : {1e300, 1.5e308, 1e-300, 1e-310}) {
        const Verdict verdict = judged(Values(1000, size * 1.001), Values(1000, size),
                                       {.rtol = 0.01}, ElementType::f64);
        EXPECT_TRUE(verdict.passed);
        EXPECT_NEAR(verdict.metrics.digits.value_or(-1), 3, 1e-6) << size;
        EXPECT_NEAR(verdict.metrics.scaled, 1e-3, 1e-9) << size;
    }
    EXPECT_FALSE(judged({1.5e308, 1e308}, {1.5e308, 1.5e308}, {}, ElementType::f64).passed);
}

TEST(Compare, QuantilesAreWithinOnePercent) {
    std::mt19937 random(1);
    Values ulps(600'000);
    Values truth;
    for (double& ulp : ulps) {
        ulp = std::exp(std::normal_distribution(0.0, 2.0)(random));
        truth.push_back(1.5 + ulp * 0x1p-23);
    }
    const ErrorMetrics metrics = judged(Values(ulps.size(), 1.5), truth).metrics;
    const auto quantile = [&](std::size_t percent) {
        const auto place = ulps.begin() + static_cast<long>(ulps.size() * percent / 100);
        std::nth_element(ulps.begin(), place, ulps.end());
        return *place;
    };
    EXPECT_NEAR(metrics.median_ulp / quantile(50), 1, 0.01);
    EXPECT_NEAR(metrics.p99_ulp / quantile(99), 1, 0.01);
    EXPECT_EQ(std::reduce(metrics.histogram.begin(), metrics.histogram.end()), ulps.size());
}

TEST(Compare, HistogramBinsHoldTheirUpperEdge) {
    Values truth;
    for (const double ulp : {0.0, 0.5, 0.501, 1.0, 4.0}) {
        truth.push_back(1.5 + ulp * 0x1p-23);
    }
    EXPECT_THAT(judged(Values(5, 1.5), truth).metrics.histogram, ElementsAre(2, 2, 0, 1));
    EXPECT_EQ(judged({NAN}, {1}).metrics.histogram.size(), 66);
}

TEST(Compare, TheDefaultLimitOfEachType) {
    for (const auto& [type, tolerance] :
         {std::pair(ElementType::bf16, 0x1p-4), std::pair(ElementType::f16, 0x1p-6),
          std::pair(ElementType::f32, 0x1p-13), std::pair(ElementType::f64, 0x1p-36)}) {
        EXPECT_TRUE(judged({1 + tolerance}, {1}, {}, type).passed);
        EXPECT_FALSE(judged({1 + 1.25 * tolerance}, {1}, {}, type).passed);
    }
    EXPECT_FALSE(judged({0, 0}, {1e-7, -3e-7}).passed);
    EXPECT_THAT(judged({7, 1000001}, {7, 1000000}, {}, ElementType::i32).message,
                HasSubstr("y[1] is 1000001, where the reference gives 1000000: off by 1, and "
                          "integers must match exactly"));
}

TEST(Compare, TheUsersLimitsReplaceTheDefault) {
    EXPECT_TRUE(judged({1.5}, {1}, {.rtol = 0.25, .atol = 0.25}).passed);
    EXPECT_THAT(judged({1.5}, {1}, {.rtol = 0.25}).message, HasSubstr("atol and rtol allow 0.25"));
    EXPECT_TRUE(judged({1.5}, {1}, {.max_ulp = 1e7}).passed);
    EXPECT_THAT(judged({1 + 0x1p-23}, {1}, {.max_ulp = 1, .atol = 1}).message,
                HasSubstr("(2 ULP), and max_ulp is 1"));
    EXPECT_FALSE(judged({NAN}, {1}, {.max_ulp = INFINITY, .atol = INFINITY}).passed);
}

TEST(Findings, NanIsNewOnlyWhereTheReferenceHasNone) {
    const Verdict matching = judged({NAN, 1}, {NAN, 1});
    EXPECT_TRUE(matching.passed);
    EXPECT_THAT(codes_of(matching), ElementsAre(FindingCode::not_finite));
    const Verdict fresh = judged({1, NAN}, {1, 2});
    EXPECT_FALSE(fresh.passed);
    ASSERT_THAT(codes_of(fresh), ElementsAre(FindingCode::new_nan));
    EXPECT_THAT(fresh.findings[0].message, HasSubstr("y[1] is nan, where the reference gives 2"));
    EXPECT_FALSE(judged({0}, {NAN}).passed);
}

TEST(Findings, AnOverflowLeavesTheOtherFiguresUsable) {
    const Verdict verdict = judged({INFINITY, 3, 4.5}, {2e19, 3, 4});
    EXPECT_THAT(codes_of(verdict), ElementsAre(FindingCode::overflow));
    EXPECT_EQ(verdict.metrics.failed, 2);
    EXPECT_EQ(verdict.metrics.worst.index, 0);
    EXPECT_EQ(verdict.metrics.scaled, 0.125);
    EXPECT_EQ(verdict.metrics.p99_ulp, 0x1p21);

    const Verdict rightly = judged({INFINITY, 1}, {1e60, 1});
    EXPECT_TRUE(rightly.passed);
    EXPECT_THAT(rightly.findings.at(0).message, HasSubstr("too large for f32"));
    EXPECT_FALSE(judged({INFINITY, 2}, {1e60, 1}).passed);
}

TEST(Findings, FlushedResultsAndInputs) {
    const Verdict flushed = judged({0}, {0x1p-127});
    EXPECT_TRUE(flushed.passed);
    EXPECT_THAT(codes_of(flushed), testing::Contains(FindingCode::flushed_subnormal));
    EXPECT_THAT(flushed.findings[0].message, HasSubstr("5.87747175e-39"));
    EXPECT_THAT(judged({0, 0x1p-127}, {1e-60, 0x1p-127}).findings, IsEmpty());

    const Array input = Array::of(ElementType::f32, Values{0x1p-130});
    const Array output(ElementType::f32, {1});
    const Array reference = Array::of(ElementType::f64, Values{0x1p-30});
    const Verdict read_as_zero =
        compare_output({.output = &output, .reference = &reference, .inputs = {{"x", &input}}});
    EXPECT_THAT(codes_of(read_as_zero), ElementsAre(FindingCode::flushed_subnormal));
}

TEST(Findings, SmallValuesAreLostAboveOnePercent) {
    Values truth(100, 1);
    Values values = truth;
    truth[0] = 1e-9;
    values[0] = 0;
    EXPECT_THAT(judged(values, truth).findings, IsEmpty());
    truth[1] = 1e-9;
    values[1] = 3e-9;
    const Verdict verdict = judged(values, truth);
    EXPECT_TRUE(verdict.passed);
    EXPECT_THAT(codes_of(verdict), ElementsAre(FindingCode::small_values_lost));
}

TEST(Compare, TheNarrowOutputAgainstTheF64Output) {
    const VersusF64 versus = compare_with_f64(Array::of(ElementType::f32, Values{3, 4.5}),
                                              Array::of(ElementType::f64, Values{3, 4}));
    EXPECT_EQ(versus.max_abs, 0.5);
    EXPECT_EQ(versus.scaled, 0.125);
    EXPECT_NEAR(versus.digits.value_or(-1), 1, 1e-12);
}

TEST(PointDigits, LeaveOutExactIntegersBesideFloats) {
    Point point;
    point.outputs = {{"flags", {.type = ElementType::u8, .metrics = ErrorMetrics{.digits = 2.4}}},
                     {"y", {.type = ElementType::f64, .metrics = ErrorMetrics{.digits = 15}}}};
    EXPECT_EQ(least_digits(point), 15);
    find_named(point.outputs, "flags")->metrics->max_abs = 1;
    EXPECT_EQ(least_digits(point), 2.4);
}

} // namespace
} // namespace ulpbench
