// Searching each kernel's `tune` values for the fastest that pass the check.
#pragma once

#include "core/runner/session.h"

namespace ulpbench {

/// With no budget, a space up to this size is tried whole, and a larger one gets a minute.
constexpr std::size_t exhaustive_limit = 200;
constexpr double default_search_budget_s = 60;

struct TuningProgress {
    const Run& sketch; ///< With no uuid and no points. Its last search is under way.
    bool in_finals = false;
    std::optional<double> seconds_left; ///< Of this search.

    /// In candidates: those tried, of those that there will be time for.
    Progress as_progress() const;
};

struct TuningObserver {
    std::function<void(const TuningProgress&)> progress;
    RunObserver run;
};

/// Searches for each selected kernel, device and precision, and then makes an ordinary run with
/// the winners, which holds the searches. `budget_s` is for all searches together. After a stop
/// request or a fault, the run keeps what was tried.
RunOutcome tune_kernels(Session& session, RunRequest request, std::optional<double> budget_s,
                        Store* store, const TuningObserver& observer, const std::stop_token& stop);

} // namespace ulpbench
