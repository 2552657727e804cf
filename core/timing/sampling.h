// Warms a call up and samples it in rounds.
#pragma once

#include "core/timing/samples.h"

#include <functional>

namespace ulpbench {

struct Elapsed {
    double host_s = 0;              ///< From before the first launch until all had finished.
    std::optional<double> device_s; ///< By the device's own timer, if it has one.
    bool from_graph = false;        ///< The launches were replayed as a CUDA graph.
};

struct SamplingPlan {
    double budget_s = 0;
    double first_call_s = 0; ///< A call that outlasts the budget has been warmed up by its first.
    double batch_s = 0;      ///< Shorter calls are timed several at a time, to last this long.
    bool timer_is_proven = false;
    bool on_processor = false; ///< The yardstick is then timed after each sample.
    /// Unseen neighbours come and go, so a longer look more often shares a state with another run.
    bool has_neighbours = false;
    /// If the first call and a round both take longer than this, that round is the last.
    std::optional<double> hopeless_s;
};

/// `run(repeats)` makes that many calls in a row and times them together.
Samples take_samples(const SamplingPlan& plan, const std::function<Elapsed(std::size_t)>& run);

} // namespace ulpbench
