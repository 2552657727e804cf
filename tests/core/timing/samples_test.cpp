// The statistics and the stopping rule, on made-up samples.
#include "core/timing/sampling.h"
#include "core/timing/statistics.h"

#include <gtest/gtest.h>

#include <random>

namespace ulpbench {
namespace {

Samples in_rounds(std::size_t rounds, const std::function<Elapsed(std::size_t)>& of_round) {
    Samples samples;
    for (std::size_t round = 0; round < rounds; ++round) {
        for (int index = 0; index < 10; ++index) {
            const Elapsed elapsed = of_round(round);
            samples.add(elapsed.host_s, elapsed.device_s);
        }
        samples.end_round();
    }
    return samples;
}

Timing summary_of(const Samples& samples) {
    Timing timing;
    samples.summarize(timing);
    return timing;
}

TEST(MedianInterval, HoldsTheTrueMedianOfSkewedSamplesNineteenTimesInTwenty) {
    std::mt19937 random(1);
    std::lognormal_distribution<float> skewed(0, 1);
    int held = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        std::vector<float> samples(60);
        std::ranges::generate(samples, [&] { return skewed(random); });
        const MedianInterval interval = median_interval(samples);
        held += interval.low <= 1 && 1 <= interval.high ? 1 : 0;
    }
    EXPECT_GE(held, 1890);
    EXPECT_LE(held, 1980);
}

TEST(MedianInterval, IsTheWholeRangeOfFewSamples) {
    const MedianInterval interval = median_interval(std::vector<float>{5, 1, 2, 3});
    EXPECT_EQ(interval.median, 2.5);
    EXPECT_EQ(interval.low, 1);
    EXPECT_EQ(interval.high, 5);
}

TEST(StoppingRule, WantsThreeRoundsEvenOfSteadySamples) {
    const auto steady = [](std::size_t /*round*/) { return Elapsed{1e-3}; };
    EXPECT_FALSE(in_rounds(2, steady).are_enough(9, 1));
    EXPECT_TRUE(in_rounds(3, steady).are_enough(0, 1));
    EXPECT_FALSE(in_rounds(3, steady).are_enough(0.5, 1, false));
    EXPECT_TRUE(in_rounds(3, steady).findings().empty());
}

TEST(StoppingRule, SpendsTheBudgetOnScatteredSamplesAndSaysSo) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> scattered(1e-3, 3e-3);
    const Samples samples = in_rounds(3, [&](std::size_t) { return Elapsed{scattered(random)}; });
    EXPECT_FALSE(samples.are_enough(0.5, 1));
    EXPECT_TRUE(samples.are_enough(1, 1));
    EXPECT_EQ(samples.findings().at(0).code, FindingCode::noisy);
}

TEST(Drift, ShowsInTheRoundsThoughTheMedianIsSharp) {
    const Samples samples =
        in_rounds(5, [](std::size_t round) { return Elapsed{round == 4 ? 2e-3 : 1e-3}; });
    EXPECT_EQ(summary_of(samples).round_medians.size(), 5U);
    EXPECT_NE(samples.findings().at(0).message.find("drifted"), std::string::npos);
}

TEST(Timers, TheDeviceIsBelievedOnlyWhereTheHostAgrees) {
    const auto timer_for = [](double host_s, double device_s) {
        return summary_of(in_rounds(3,
                                    [=](std::size_t) {
                                        return Elapsed{host_s, device_s};
                                    }))
            .timer;
    };
    EXPECT_EQ(timer_for(15e-6, 3e-6), Timer::device);
    EXPECT_EQ(timer_for(0.1, 0.099), Timer::device);
    EXPECT_EQ(timer_for(15e-6, 1e-9), Timer::host);
    EXPECT_EQ(timer_for(0.1, 0.01), Timer::host);
    EXPECT_EQ(timer_for(0.1, 0.2), Timer::host);
}

TEST(Timers, AProvenTimerOutlastsTheWaitsOfASharedGpu) {
    const auto shared = [](std::size_t /*repeats*/) { return Elapsed{2.4e-3, 5e-6}; };
    EXPECT_EQ(summary_of(take_samples({.timer_is_proven = true}, shared)).timer, Timer::device);
}

TEST(Sampling, AHopelessCallGetsOneSample) {
    const auto samples_of = [](double first_call_s, double later_s) {
        const SamplingPlan plan{.first_call_s = first_call_s, .hopeless_s = 1};
        return summary_of(take_samples(plan, [=](std::size_t) { return Elapsed{later_s}; }))
            .samples;
    };
    EXPECT_EQ(samples_of(2, 2), 1);
    EXPECT_EQ(samples_of(2, 0.5), 3);
    EXPECT_EQ(samples_of(0.5, 2), 3);
}

TEST(Sampling, BatchesAreDividedBackIntoCalls) {
    const auto nanosecond_calls = [](std::size_t repeats) {
        return Elapsed{1e-9 * static_cast<double>(repeats)};
    };
    const Samples samples = take_samples({.budget_s = 0.01, .batch_s = 50e-6}, nanosecond_calls);
    EXPECT_NEAR(summary_of(samples).median_s, 1e-9, 1e-15);
}

TEST(Sampling, TheCostOfADevicesTimerIsSpreadOverABatchEvenAfterASlowFirstCall) {
    const auto ten_microsecond_calls = [](std::size_t repeats) {
        const double device_s = 2e-6 + 10e-6 * static_cast<double>(repeats);
        return Elapsed{device_s + 300e-6, device_s};
    };
    for (const double first_call_s : {0.0, 1.0}) {
        const SamplingPlan plan{.budget_s = 0.01, .first_call_s = first_call_s, .batch_s = 250e-6};
        EXPECT_NEAR(summary_of(take_samples(plan, ten_microsecond_calls)).median_s,
                    10e-6 + 2e-6 / 32, 1e-11);
    }
}

} // namespace
} // namespace ulpbench
