#include "core/analysis/compare/core_states.h"

#include "core/timing/statistics.h"

namespace ulpbench {
namespace {

/// The clock rate moves readings by a few percent, and a neighbour by a half.
constexpr double level_width = 1.2;
constexpr double level_step = 1.03;
constexpr int level_count = 40;
constexpr std::size_t least_samples = 4;

/// The samples with a reading of this level on both sides of them.
std::vector<float> samples_at(const Timing& time, double level) {
    const auto is_at_level = [&](std::size_t at) {
        return time.yardsticks_s[at] >= level && time.yardsticks_s[at] <= level * level_width;
    };
    std::vector<float> samples;
    for (std::size_t at = 1; at < std::min(time.sample_s.size(), time.yardsticks_s.size()); ++at) {
        if (is_at_level(at - 1) && is_at_level(at) && time.sample_s[at] > 0) {
            samples.push_back(time.sample_s[at]);
        }
    }
    return samples;
}

} // namespace

double yardstick_ratio(const Timing& old_time, const Timing& new_time) {
    if (old_time.yardsticks_s.empty() || new_time.yardsticks_s.empty()) {
        return 1;
    }
    return median_interval(new_time.yardsticks_s).median /
           median_interval(old_time.yardsticks_s).median;
}

bool in_like_state(const Timing& old_time, const Timing& new_time) {
    const double ratio = yardstick_ratio(old_time, new_time);
    return std::max(ratio, 1 / ratio) <= level_width;
}

std::optional<LikeSamples> samples_in_like_state(const Timing& old_time, const Timing& new_time) {
    if (old_time.yardsticks_s.empty() || new_time.yardsticks_s.empty()) {
        return std::nullopt;
    }
    std::optional<LikeSamples> best;
    std::size_t most = least_samples - 1;
    double level =
        std::min(std::ranges::min(old_time.yardsticks_s), std::ranges::min(new_time.yardsticks_s));
    for (int step = 0; step < level_count; ++step, level *= level_step) {
        LikeSamples like{samples_at(old_time, level), samples_at(new_time, level)};
        if (const std::size_t count = std::min(like.old_s.size(), like.new_s.size());
            count > most) {
            most = count;
            best = std::move(like);
        }
    }
    return best;
}

} // namespace ulpbench
