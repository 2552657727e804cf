// Whether one time differs from another by more than noise. docs/saved-runs.md has the method.
#pragma once

#include "core/results/point.h"

#include <span>

namespace ulpbench {

enum class Speed { same, faster, slower, inconclusive };

constexpr auto names_of(Speed /*tag*/) {
    return name_table("same", "faster", "slower", "inconclusive");
}

struct SpeedVerdict {
    Speed speed = Speed::inconclusive;
    std::optional<double> ratio; ///< New time over old.
    double low = 0;              ///< With `high`, the ratios that noise leaves possible.
    double high = 0;
    std::size_t alternations = 0; ///< Of an A/B test; 0 if the stored times were compared.
    std::string reason;           ///< Why it is inconclusive, or the ratio is not the medians'.
    /// The old and the new time that give the ratio, where those are not the stored medians.
    std::optional<std::array<double, 2>> seconds;
};

/// A processor is shared with every other program, and perhaps with other machines.
enum class TimedOn { accelerators, one_processor, a_processor_and_another_device };

/// From two runs made at different times.
SpeedVerdict judge_times(const Timing& old_time, const Timing& new_time, TimedOn devices,
                         double threshold);

/// Withdraws a verdict on two CUDA times if a graph, used for only one of them, could explain it.
SpeedVerdict allow_for_graph(SpeedVerdict verdict, const Timing& old_time, const Timing& new_time);

/// From new-over-old ratios, each of two measurements made one right after the other.
SpeedVerdict judge_alternations(std::span<const double> ratios, double threshold);

} // namespace ulpbench
