// Finds a point's reference, and examines the code behind it before that may fail the point.
#pragma once

#include "core/measure/answers.h"
#include "core/measure/fault_finder.h"

namespace ulpbench {

class Vetting {
public:
    /// All must outlive it. `call` is the one that the reference is for.
    Vetting(const Problem& problem, const Call& call, const MeasureJob& job, AnswerFinder& answers,
            FaultFinder& faults, Reporter& reporter)
        : problem_(problem), call_(call), job_(job), answers_(answers), faults_(faults),
          reporter_(reporter) {}

    /// It passes over kernels with a fault at the smallest size, and those that were distrusted.
    Reference find_reference();

    /// Has `point` judged by `fails`, against one reference after another, until it passes or no
    /// doubt about the reference is left. Returns the last.
    Reference settle(const Point& point, const std::function<bool(const Reference&)>& fails);

    /// For a point that still fails: a fault of the reference that may be meant, as an integer
    /// overflow is in a hash, or one of a written reference, for which the user vouches.
    std::optional<Finding> doubt_about(const Reference& reference, const Point& point);

private:
    /// For a point that fails: whether a kernel behind its reference is unfit at this size, or only
    /// a witness failed it. Each reason counts only once.
    bool distrusts(const Reference& reference, const Point& point);

    std::optional<Finding> objection_to(const Problem& problem, const Kernel& kernel);
    std::optional<Finding> examine(const Kernel& kernel, const Reference& reference,
                                   const Point& point);
    std::optional<Finding> find_nan(const Kernel& kernel, const Reference& reference);
    std::optional<Finding> find_gap(const std::function<Emulation()>& plan, const Point& point,
                                    const std::string& judge);
    std::optional<Finding> examine_written(const Point& point);
    FaultReport search(const Kernel& kernel, SearchDepth depth);

    /// Whoever names a kernel as the reference vouches for its NaNs, and its zeros from scratch.
    bool is_named(const Kernel& kernel) const {
        return kernel.name == problem_.experiment().reference_kernel;
    }

    /// Other kernels, and the point's own if it runs with other values than the reference does.
    std::vector<const Kernel*> judges(const Reference& reference) const;

    const Problem& problem_;
    const Call& call_;
    const MeasureJob& job_;
    AnswerFinder& answers_;
    FaultFinder& faults_;
    Reporter& reporter_;
    std::map<std::string, Finding> distrusted_;
    std::optional<Suspect> disputed_;
};

} // namespace ulpbench
