// Runs an experiment's set-up steps, once for all the points of a problem.
#pragma once

#include "core/backends/device_call.h"
#include "core/measure/reporter.h"
#include "core/measure/worker_context.h"

namespace ulpbench {

class SetUpSteps {
public:
    SetUpSteps(WorkerContext& context, Reporter& reporter)
        : context_(context), reporter_(reporter) {}

    /// Gives the problem what the steps wrote. With `checks`, each is first searched for faults,
    /// and one with a harmful access throws `experiment` with its line.
    void apply(Problem& problem, const KernelJob& job, bool checks = false);

private:
    WorkerContext& context_;
    Reporter& reporter_;
    std::string problem_key_; ///< Of the problem that `written_` belongs to.
    Arrays written_;
    bool is_checked_ = false;
};

} // namespace ulpbench
