#include "core/measure/jobs/bad_access.h"

#include "core/measure/causes.h"
#include "core/measure/fault_finder.h"
#include "core/trace/sizes.h"

#include <fmt/format.h>

namespace ulpbench {

std::string describe_smaller(const Params& params, const std::string& fault) {
    return fmt::format("The size had to be cut to {}, which the kernel may not be meant for. Set a "
                       "small size that suits it. There: {}",
                       format_params(params), fault);
}

bool fails_for_bad_access(const Problem& asked, double most_elements, const KernelJob& job,
                          WorkerState& worker, Point& point) {
    if (!asked.experiment().find_kernel(job.key.kernel)->runs_on(Backend::emulator)) {
        return false;
    }
    Problem problem(asked.experiment(), params_within(asked, most_elements));
    worker.set_up.apply(problem, job, problem.params() == asked.params());
    FaultReport report =
        search_own_kernel(problem, job, worker.context, worker.reporter, SearchDepth::routine);
    if (std::ranges::none_of(report.causes, &Cause::is_harmful_access)) {
        return false;
    }
    if (problem.params() != asked.params()) {
        throw Error(ErrorCode::unsupported,
                    describe_smaller(problem.params(), findings_of(report.causes).at(0).message));
    }
    judge_by_faults(std::move(report), point);
    return true;
}

} // namespace ulpbench
