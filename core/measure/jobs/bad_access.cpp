#include "core/measure/jobs/bad_access.h"

#include "core/measure/causes.h"
#include "core/measure/fault_finder.h"
#include "core/trace/sizes.h"

#include <fmt/format.h>

namespace ulpbench {

bool fails_for_bad_access(const Problem& asked, double most_elements, const KernelJob& job,
                          WorkerState& worker, Point& point) {
    if (!asked.experiment().find_kernel(job.key.kernel)->runs_on(Backend::emulator)) {
        return false;
    }
    Problem problem(asked.experiment(), params_within(asked, most_elements));
    worker.set_up.apply(problem, job);
    FaultReport report =
        search_own_kernel(problem, job, worker.context, worker.reporter, SearchDepth::routine);
    const auto is_bad_access = [](const Cause& cause) {
        return cause.harm == Harm::certain && cause.finding.code == FindingCode::out_of_bounds;
    };
    if (std::ranges::none_of(report.causes, is_bad_access)) {
        return false;
    }
    judge_by_faults(std::move(report), point);
    if (problem.params() != asked.params()) {
        point.message +=
            fmt::format(" That is at the smaller size {}.", format_params(problem.params()));
    }
    return true;
}

} // namespace ulpbench
