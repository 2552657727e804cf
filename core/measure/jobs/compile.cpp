#include "core/backends/binding.h"
#include "core/measure/jobs/jobs.h"
#include "core/measure/jobs/planned_point.h"

namespace ulpbench {

void perform(const CompileJob& job, WorkerState& worker, Point& point) {
    const PlannedPoint planned = plan_point(job, worker.context, point);
    const BuiltKernel built = build_point(planned, job, worker.context, point, job.with_assembly);
    // Host code tells its parameters only once it is loaded, and loading it runs code.
    if (!planned.call.language->traits().is_host_code) {
        check_arguments(planned.problem, planned.call, *built.program);
    }
}

} // namespace ulpbench
