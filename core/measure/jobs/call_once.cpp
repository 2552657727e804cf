#include "core/measure/jobs/jobs.h"
#include "core/measure/jobs/planned_point.h"

namespace ulpbench {

void perform(const CallOnceJob& job, WorkerState& worker, Point& point) {
    PlannedPoint planned = plan_point(job, worker.context, point, job.as_kind);
    std::ranges::copy(planned.device.traits().line_options,
                      std::back_inserter(planned.call.options));
    const BuiltKernel built = build_for_calling(planned, job, worker.context, point);
    worker.set_up.apply(planned.problem, job);
    // With no guard zones, a memory checker sees every access past the data.
    DeviceCall bound(planned.problem, planned.call, planned.device, *built.program, 0);
    bound.upload();
    worker.reporter.enter(Phase::calling);
    bound.run();
}

} // namespace ulpbench
