// The outputs of the f64 point that a job names, for a narrower point to be compared with.
#pragma once

#include "core/backends/device_call.h"
#include "core/measure/reporter.h"
#include "core/measure/worker_context.h"

namespace ulpbench {

/// What it keeps only saves a call: a job gets the same outputs whatever came before it.
class F64Outputs {
public:
    F64Outputs(WorkerContext& context, Reporter& reporter)
        : context_(context), reporter_(reporter) {}

    /// `job` measured the f64 point that gave these.
    void keep(const Problem& problem, const MeasureJob& job, Arrays outputs);

    /// Those of `job.f64_point`, valid until the next call. Null if the job names none, or if the
    /// kernel now fails in f64. Outputs that were kept for another job are freed.
    const Arrays* find(const Problem& problem, const MeasureJob& job);

private:
    std::string key_of(const Problem& problem, const MeasureJob& job, const Params& tuning) const;
    std::optional<Arrays> compute(const Problem& problem, const MeasureJob& job);

    WorkerContext& context_;
    Reporter& reporter_;
    std::string key_;
    std::optional<Arrays> outputs_;
};

} // namespace ulpbench
