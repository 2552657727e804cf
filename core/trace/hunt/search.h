// Searches for inputs on which a kernel loses digits that a better one would keep.
#pragma once

#include "core/trace/hunt/judge.h"

namespace ulpbench {

constexpr Operations hunt_budget = 1.5e6;
constexpr double most_hunted_elements = 0x1p14;

/// First a fixed list of cases, from the mildest on. Then, for the rest of the time, variations of
/// those in which an operation came nearest to overflow, underflow or cancellation. `experiment`
/// is that of the call, and is changed. `is_alive` is called after each case.
InputSearch search_inputs(Experiment& experiment, TracedCall& call, double seconds,
                          const std::function<void()>& is_alive);

} // namespace ulpbench
