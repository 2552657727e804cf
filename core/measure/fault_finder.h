// Decides how hard to look for the faults of one point's kernel.
#pragma once

#include "core/faults/decisions.h"
#include "core/faults/search.h"
#include "core/measure/on_engine.h"

namespace ulpbench {

/// The first element that is not finite, or else the worst of an output that fails.
std::optional<Suspect> choose_suspect(const Arrays& outputs, const Point& point);

/// Takes the machine, and searches the job's kernel as its device would run it. A rewritten
/// one that is wrong is also searched as it was written.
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

    /// For a point that has been judged. Missing if there was no reason to look.
    std::optional<FaultReport> search(const Arrays& outputs, const Point& point);

    std::optional<OtherDecisions> find_decisions(const Arrays& outputs, const Point& point);

    /// See `find_lane_dependence`.
    std::optional<Finding> find_own_lane_dependence();

    // For any kernel of the experiment, as it would be a reference. The caller holds the machine.
    bool may_search(const Kernel& kernel) const;
    Emulation plan_untuned(const Problem& problem, const Kernel& kernel) const;
    FaultReport search_untuned(const Problem& problem, const Kernel& kernel, SearchDepth depth);
    std::optional<Finding> lane_dependence_of(const Kernel& kernel);

private:
    const Kernel& own_kernel() const;
    bool is_off() const { return !may_search(own_kernel()); }

    const Problem& problem_;
    const MeasureJob& job_;
    WorkerContext& context_;
    Reporter& reporter_;
    std::optional<FaultReport> early_report_;
};

} // namespace ulpbench
