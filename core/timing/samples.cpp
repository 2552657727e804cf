#include "core/timing/samples.h"

#include "core/base/text.h"
#include "core/timing/crowding.h"
#include "core/timing/statistics.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::size_t least_rounds = 3;
constexpr std::size_t least_for_interval = 9;
constexpr std::size_t most_samples = 1000;
constexpr double wanted_spread = 0.01;
constexpr double noisy_spread = 0.05;
constexpr double noisy_drift = 1.25;

/// The host's reading includes launching and waking up, which a busy machine makes long. So one
/// sample that agrees is enough: a false timer never does.
bool clocks_agree(double host_s, double device_s) {
    return device_s >= 50e-9 && device_s <= 1.1 * host_s + 20e-6 &&
           host_s - device_s <= std::max(1e-3, 0.5 * host_s);
}

} // namespace

void Samples::add(double host_s, std::optional<double> device_s) {
    host_s_.push_back(static_cast<float>(host_s));
    if (device_s) {
        device_s_.push_back(static_cast<float>(*device_s));
        device_agrees_ = device_agrees_ || timer_is_proven_ || clocks_agree(host_s, *device_s);
    }
}

void Samples::end_round() {
    round_ends_.push_back(host_s_.size());
}

std::size_t Samples::in_round() const {
    return host_s_.size() - (round_ends_.empty() ? 0 : round_ends_.back());
}

bool Samples::are_enough(double spent_s, double budget_s, bool may_stop_early) const {
    if (round_ends_.size() < least_rounds) {
        return false;
    }
    return spent_s >= budget_s || host_s_.size() >= most_samples ||
           (may_stop_early && host_s_.size() >= least_for_interval &&
            median_interval(trusted()).spread() <= wanted_spread);
}

std::vector<double> Samples::round_medians() const {
    std::vector<double> medians;
    std::size_t first = 0;
    for (const std::size_t end : round_ends_) {
        medians.push_back(median_interval(std::span(trusted()).subspan(first, end - first)).median);
        first = end;
    }
    return medians;
}

void Samples::summarize(Timing& timing) const {
    const MedianInterval interval = median_interval(trusted());
    timing.timer = device_agrees_ ? Timer::device : Timer::host;
    timing.median_s = interval.median;
    timing.low_s = interval.low;
    timing.high_s = interval.high;
    timing.samples = trusted().size();
    timing.sample_s = trusted();
    timing.round_medians = round_medians();
    timing.yardsticks_s = yardsticks_s_;
    timing.crowding = crowding_;
}

std::vector<Finding> Samples::findings() const {
    std::vector<Finding> findings;
    const MedianInterval interval = median_interval(trusted());
    if (!device_agrees_ && !device_s_.empty()) {
        findings.push_back(
            {FindingCode::timer_untrusted,
             fmt::format("The device's timer reads {} where the host clock reads {}, so the host "
                         "clock is used. Its times include the delay of launching.",
                         format_seconds(median_interval(device_s_).median),
                         format_seconds(interval.median))});
    }
    const auto [least, most] = std::ranges::minmax(round_medians());
    const char* advice = "Close other programs, or raise 'budget' in the experiment.";
    if (crowding_ > notable_crowding) {
        findings.push_back(
            {FindingCode::noisy,
             fmt::format("Other programs kept the kernel waiting for a core {:.0f}% of the time. "
                         "Close them, and run again.",
                         100 * crowding_)});
    } else if (interval.spread() > noisy_spread) {
        findings.push_back(
            {FindingCode::noisy, fmt::format("The median time is known only to {:.0f}%. {}",
                                             100 * interval.spread(), advice)});
    } else if (most > noisy_drift * least) {
        findings.push_back(
            {FindingCode::noisy,
             fmt::format("The time drifted between {} and {} while it was sampled. {}",
                         format_seconds(least), format_seconds(most), advice)});
    }
    return findings;
}

} // namespace ulpbench
