// What the steps behind one element tell: where digits cancel, and a list for people to read.
#pragma once

#include "core/engine/tracer.h"
#include "core/results/inspection.h"

#include <vector>

namespace ulpbench {

using Steps = std::vector<engine::Step>;
using TracedOperations = std::vector<engine::TracedOperation>;

struct Cancellation {
    double bits = 0;
    bool subtracts = true;
};

/// Only what magnifies an error that reaches the element counts. So the differences in a
/// compensated sum do not, nor one of exact values, nor a partial sum that happens to pass zero.
std::map<engine::SourceLine, Cancellation> find_cancellations(const Steps& steps,
                                                              const TracedOperations& operations);

/// Of each operation in the code, the first and the last time that it was done.
std::vector<HistoryStep> fold_history(const Steps& steps, const TracedOperations& operations);

} // namespace ulpbench
