// Outputs of several chunks: samples and their witness, plots, and repeatable figures.
#include "core/accuracy/compare.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace ulpbench {
namespace {

using testing::HasSubstr;

class LargeMatrix : public testing::Test {
protected:
    static constexpr std::size_t side = 960;

    LargeMatrix() {
        std::mt19937 random(1);
        std::uniform_real_distribution uniform(-1.0, 1.0);
        std::ranges::generate(truth.as<double>(), [&] { return uniform(random); });
        output = truth.converted(ElementType::f32);
        for (std::size_t at = 0; at < indices.size(); ++at) {
            sample.set(at, truth.at(indices[at]));
        }
    }

    Comparison whole() const { return {.name = "c", .output = &output, .reference = &truth}; }
    Comparison sampled() const {
        return {.name = "c",
                .output = &output,
                .reference = &sample,
                .indices = &indices,
                .witness = &truth,
                .witness_label = "the f64 result of 'library'"};
    }

    Array truth{ElementType::f64, {side, side}};
    Array output;
    std::vector<std::size_t> indices{side * side - 1, 0, 5000};
    Array sample{ElementType::f128, {3}};
};

TEST_F(LargeMatrix, OneWrongElementIsFoundWhereverItIs) {
    EXPECT_TRUE(compare_output(whole()).passed);
    EXPECT_TRUE(compare_output(sampled()).passed);
    for (const std::size_t index : {0UL, 255UL, (1UL << 18) - 1, 1UL << 18, side * side - 1}) {
        output.set(index, truth.at(index) + 0.005);
        for (const Comparison& comparison : {whole(), sampled()}) {
            const Verdict verdict = compare_output(comparison);
            EXPECT_FALSE(verdict.passed);
            EXPECT_EQ(verdict.metrics.failed, 1);
            EXPECT_THAT(verdict.message, HasSubstr("c[" + std::to_string(index / side) + ", " +
                                                   std::to_string(index % side) + "]"));
            const HeatMap& map = verdict.metrics.heat_map.value();
            EXPECT_EQ(map.cells.at(index / side / 20 * 48 + index % side / 20), HeatMap::highest);
            EXPECT_EQ(std::ranges::count(map.cells, HeatMap::highest), 1);
        }
        output.set(index, truth.at(index));
    }
}

TEST_F(LargeMatrix, TheWitnessIsNamedAndNeverStricterThanTheUser) {
    output.set(77, truth.at(77) + 0.005);
    Comparison comparison = sampled();
    EXPECT_THAT(compare_output(comparison).message, HasSubstr("the f64 result of 'library'"));
    comparison.limits.atol = 0.01;
    EXPECT_TRUE(compare_output(comparison).passed);
    output.set(77, NAN);
    EXPECT_EQ(compare_output(comparison).findings.at(0).code, FindingCode::new_nan);
}

TEST_F(LargeMatrix, WithoutAWitnessTheRestIsUnchecked) {
    output.set(5000, 9);
    Comparison comparison = sampled();
    comparison.witness = nullptr;
    comparison.f64_output = &truth;
    const ErrorMetrics metrics = compare_output(comparison).metrics;
    EXPECT_EQ(metrics.worst.index, 5000);
    EXPECT_EQ(metrics.worst.f64_value, truth.as<double>()[5000]);
    EXPECT_EQ(std::ranges::count(metrics.heat_map.value().cells, HeatMap::unchecked), 48 * 48 - 3);
}

TEST_F(LargeMatrix, ProfilesKeepTheWorstElementOfEachBin) {
    Array wide_range(ElementType::f64, truth.shape());
    std::ranges::transform(truth.as<double>(), wide_range.as<double>().begin(),
                           [](double value) { return std::exp(20 * value); });
    const Array scalar(ElementType::f32, {});
    output.set(700'000, 2);
    Comparison comparison = whole();
    comparison.inputs = {{"a", &scalar}, {"x", &truth}, {"w", &wide_range}};
    const ErrorMetrics metrics = compare_output(comparison).metrics;

    ASSERT_EQ(metrics.profiles.size(), 3);
    const std::array<double, 3> places{truth.as<double>()[700'000],
                                       wide_range.as<double>()[700'000], 700'000};
    for (std::size_t at = 0; at < places.size(); ++at) {
        const ErrorProfile& profile = metrics.profiles[at];
        const auto worst = std::ranges::max_element(profile.ulp) - profile.ulp.begin();
        EXPECT_EQ(profile.x.size(), 40);
        EXPECT_EQ(profile.logarithmic, profile.against == "w");
        EXPECT_TRUE(std::ranges::is_sorted(profile.x));
        EXPECT_EQ(profile.x[worst], static_cast<float>(places[at]));
        EXPECT_GT(profile.ulp[worst], profile.limit_ulp[worst]);
    }
    EXPECT_EQ(metrics.worst.inputs, (Named<double>{{"x", places[0]}, {"w", places[1]}}));
}

TEST_F(LargeMatrix, TiesGoToTheFirstElementAndSumsRepeatExactly) {
    for (const std::size_t index : {900'000, 300'000, 600'000}) {
        truth.set(index, 0.75);
        output.set(index, 0.7501);
    }
    const ErrorMetrics first = compare_output(whole()).metrics;
    EXPECT_EQ(first.worst_elements.at(0).index, 300'000);
    EXPECT_EQ(first.worst_elements.at(2).index, 900'000);
    for (int round = 0; round < 5; ++round) {
        EXPECT_EQ(compare_output(whole()).metrics.digits, first.digits);
    }
}

} // namespace
} // namespace ulpbench
