// Finds a point's reference, with the help of this worker's devices.
#pragma once

#include "core/measure/reporter.h"
#include "core/measure/worker_context.h"
#include "core/reference/reference.h"

namespace ulpbench {

class AnswerFinder {
public:
    AnswerFinder(WorkerContext& context, Reporter& reporter)
        : context_(context), reporter_(reporter) {}

    /// The providers' answers, with a witness for each that is only a sample.
    Reference find(const Problem& problem, const Call& call, const MeasureJob& job,
                   const Objections& objections, const Retrial& retrial);

    /// For a point that fails: new limits for its integer outputs that are rounded from floats.
    std::map<std::string, Limits> find_fixed_point(const Problem& problem, const Call& call,
                                                   const Reference& reference,
                                                   const MeasureJob& job);

    /// For a point that fails against its own source: whether rounding cannot be the cause.
    std::optional<Finding> find_mismatch(const Problem& problem, const Arrays& outputs,
                                         const Reference& reference, const MeasureJob& job);

private:
    /// A kernel's outputs when it computes in f64 from the point's inputs. None if it cannot.
    SharedArrays run_in_f64(const Problem& problem, const Witness& kernel, const MeasureJob& job);
    void add_witness(const Problem& problem, const MeasureJob& job, Reference& reference);

    WorkerContext& context_;
    Reporter& reporter_;
    std::string problem_key_; ///< Of the problem that `f64_runs_` belong to.
    std::deque<std::pair<std::string, SharedArrays>> f64_runs_;
};

} // namespace ulpbench
