// Which samples of two runs were taken while the processor's core was in the same state.
#pragma once

#include "core/results/point.h"

namespace ulpbench {

/// The new side's median yardstick over the old side's; 1 if either has none.
double yardstick_ratio(const Timing& old_time, const Timing& new_time);

/// Whether the core was in the same state for most of each side's samples.
bool in_like_state(const Timing& old_time, const Timing& new_time);

struct LikeSamples {
    std::vector<float> old_s;
    std::vector<float> new_s;
};

/// Those at the level of the yardstick that both runs have most of. Nothing if they share none.
std::optional<LikeSamples> samples_in_like_state(const Timing& old_time, const Timing& new_time);

} // namespace ulpbench
