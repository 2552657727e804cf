#include "core/faults/wording.h"
#include "core/measure/causes.h"
#include "core/measure/fault_finder.h"
#include "core/measure/jobs/jobs.h"
#include "core/measure/jobs/planned_point.h"

namespace ulpbench {

void perform(const FindFaultsJob& job, WorkerState& worker, Point& point) {
    PlannedPoint planned = plan_point(job, worker.context, point);
    if (planned.call.routine) {
        throw Error(ErrorCode::unsupported, "A vendor's library has no source to check.");
    }
    planned.call.language->dialect(); // Throws for one that the engine does not read.
    build_for_calling(planned, job, worker.context, point);
    worker.set_up.apply(planned.problem, job, true);
    const FaultReport report = search_own_kernel(planned.problem, job, worker.context,
                                                 worker.reporter, SearchDepth::memory);
    judge_by_faults(report, point);
    if (report.refusal && point.findings.empty()) {
        throw Error(ErrorCode::unsupported, report.refusal->message);
    }
    point.searched_part = report.coverage.is_whole ? "" : describe_part(report.coverage);
}

} // namespace ulpbench
