// Traces a job's own kernel.
#pragma once

#include "core/measure/on_engine.h"
#include "core/measure/set_up.h"
#include "core/trace/trace.h"

namespace ulpbench {

/// For an AffordableCall. It announces the attempt. The arguments must outlive it.
std::function<Emulation(Problem&)> preparing(const KernelJob& job, WorkerContext& context,
                                             SetUpSteps& set_up, Reporter& reporter);

/// A quick trace of a point that has failed, from the cache if it is there. Missing if the engine
/// cannot make one.
std::optional<Trace> trace_failure(const Problem& problem,
                                   const std::function<Emulation(Problem&)>& prepare,
                                   const std::optional<Suspect>& suspect);

} // namespace ulpbench
