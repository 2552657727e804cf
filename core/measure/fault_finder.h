// Decides how hard to look for the faults of one point's kernel, and of those that judge it.
#pragma once

#include "core/faults/decisions.h"
#include "core/faults/search.h"
#include "core/measure/on_engine.h"

#include <set>

namespace ulpbench {

/// The first element that is not finite, or else the worst of an output that fails.
std::optional<Suspect> choose_suspect(const Arrays& outputs, const Point& point);

/// Takes the machine, and searches the job's kernel as its device would run it.
FaultReport search_own_kernel(const Problem& problem, const KernelJob& job, WorkerContext& context,
                              Reporter& reporter, SearchDepth depth,
                              const std::optional<Suspect>& suspect = {});

class FaultFinder {
public:
    /// All four must outlive it.
    FaultFinder(const Problem& problem, const MeasureJob& job, WorkerContext& context,
                Reporter& reporter)
        : problem_(problem), job_(job), context_(context), reporter_(reporter) {}

    /// Throws `unsupported` if rewriting the kernel to the point's precision changed its meaning.
    void check_rewrite(const PreparedSource& source);

    /// A kernel that runs in this process can damage a later search, so a search that is due anyway
    /// is made before the call. Returns its report if the kernel must not be called at all.
    std::optional<FaultReport> search_before_call();

    /// For `AnswerFinder::find`, which holds the machine. It looks at the smallest size, and at the
    /// point's own once `distrusts` has found that to matter.
    Objections objections();

    /// Whether another kernel that failed the point has a fault at this size, or makes a NaN that
    /// the call does not allow.
    bool distrusts(const Reference& reference, const Call& call);

    /// A fault of such a kernel that may be meant, as an integer overflow is in a hash.
    std::optional<Finding> doubt_about(const Reference& reference);

    /// For a point that has been judged. Missing if there was no reason to look.
    std::optional<FaultReport> search(const Arrays& outputs, const Point& point);

    std::optional<OtherDecisions> find_decisions(const Arrays& outputs, const Point& point);

    /// See `find_lane_dependence`.
    std::optional<Finding> find_own_lane_dependence();

private:
    std::optional<Finding> lane_dependence_of(const Kernel& kernel);
    std::optional<Finding> objection_to(const Problem& problem, const Kernel& kernel);
    FaultReport search_kernel(const Problem& problem, const Kernel& kernel, Precision precision,
                              Precision form, SearchDepth depth = SearchDepth::routine);
    /// Its first cause that `matters`, at the point's size and precision.
    std::optional<Finding> find_in_judge(const std::string& name, SearchDepth depth,
                                         const std::function<bool(const Cause&)>& matters);
    std::set<std::string> other_judges(const Reference& reference) const;
    const Kernel& own_kernel() const;
    bool may_search(const Kernel& kernel) const;
    bool is_off() const { return !may_search(own_kernel()); }

    const Problem& problem_;
    const MeasureJob& job_;
    WorkerContext& context_;
    Reporter& reporter_;
    std::optional<FaultReport> early_report_;
    bool looks_at_own_size_ = false;
    std::map<std::string, Finding> nan_made_by_;
};

} // namespace ulpbench
