// The energy of one call, from a counter that moves only about ten times a second.
#pragma once

#include "core/timing/sampling.h"

namespace ulpbench {

struct EnergyPlan {
    std::function<double()> counter; ///< In joules. It is read on another thread.
    double call_s = 0;
    /// Must come before each call. Empty: calls may follow each other at once.
    std::function<void()> prepare;
    std::function<void(std::size_t repeats)> call;
    double window_s = 1;
};

/// Missing if the counter stands still. What `prepare` and the gaps between calls use is left out.
std::optional<double> measure_energy(const EnergyPlan& plan);

} // namespace ulpbench
