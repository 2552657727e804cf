// One search: a kernel on a device, at one precision and one set of parameter values.
#pragma once

#include "core/experiment/experiment.h"
#include "core/runner/session.h"

namespace ulpbench {

/// A short timing, which is enough to tell a clear loser.
constexpr double candidate_budget_s = 0.004;

struct SearchPlan {
    const Experiment& experiment;
    DeviceInfo device;
    MeasureJob job; ///< Of the untuned kernel.
    std::optional<double> budget_s;
    /// They build side by side, and then measure what they built one after the other.
    std::vector<Session*> sessions;
    std::function<void(bool in_finals, double seconds_left)> changed;
};

/// Fills `search` as it goes, so that it holds what was tried when `interrupted` is thrown.
void run_search(const SearchPlan& plan, TuningSearch& search, const std::stop_token& stop);

} // namespace ulpbench
