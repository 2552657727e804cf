// Gathers what each output of a point is held to.
#pragma once

#include "core/measure/reporter.h"
#include "core/measure/workshop.h"
#include "core/reference/reference.h"

namespace ulpbench {

struct Answer {
    ReferenceKind kind = ReferenceKind::none;
    std::string kernel; ///< The one behind a widened or f64 reference.
    bool independent = false;
    std::shared_ptr<const Array> values;
    std::optional<std::vector<std::size_t>> indices; ///< If `values` is a sample.
    std::shared_ptr<const Array> witness;            ///< Holds the elements outside the sample.
    std::string witness_kernel;
};

struct Answers {
    std::map<std::string, Answer> outputs; ///< One for each output of the call.
    std::vector<Finding> findings;
};

class AnswerFinder {
public:
    AnswerFinder(Workshop& workshop, Reporter& reporter)
        : workshop_(workshop), reporter_(reporter) {}

    /// Runs the experiment's set-up steps, and gives the problem what they wrote.
    void set_up(Problem& problem, const MeasureJob& job);

    Answers find(const Problem& problem, const Call& call, const MeasureJob& job);

private:
    using SharedArrays = std::map<std::string, std::shared_ptr<const Array>>;

    /// A kernel's outputs when it computes in f64 from the point's inputs. None if it cannot.
    SharedArrays run_in_f64(const Problem& problem, const Witness& kernel, const MeasureJob& job);
    void add_witness(const Problem& problem, const MeasureJob& job, Answers& answers);
    void add_f64_answers(const Problem& problem, const MeasureJob& job, Answers& answers);
    /// Forgets what was kept for another experiment or other parameters.
    void turn_to(const Problem& problem);

    Workshop& workshop_;
    Reporter& reporter_;
    std::string problem_key_;
    std::optional<Arrays> set_up_;
    std::deque<std::pair<std::string, SharedArrays>> f64_runs_;
};

} // namespace ulpbench
