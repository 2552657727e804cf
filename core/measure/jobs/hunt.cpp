#include "core/base/clock.h"
#include "core/measure/jobs/bad_access.h"
#include "core/measure/jobs/planned_point.h"
#include "core/measure/tracing.h"
#include "core/trace/hunt/search.h"

namespace ulpbench {

void perform(const HuntJob& job, WorkerState& worker, Point& point) {
    const PlannedPoint planned = plan_point(job, worker.context, point);
    build_point(planned, job, worker.context, point);
    if (fails_for_bad_access(planned.problem, most_hunted_elements, job, worker, point)) {
        return;
    }
    const FileLock machine = take_machine(worker.reporter);
    Experiment experiment = planned.problem.experiment();
    AffordableCall call(Problem(experiment, job.key.params),
                        preparing(job, worker.context, worker.set_up, worker.reporter), hunt_budget,
                        most_hunted_elements);
    // A crash from here on comes of a case, as where a float is used as an index.
    const std::string attempt = "the hunt";
    if (const auto failed = job.failed_attempts.find(attempt);
        failed != job.failed_attempts.end()) {
        throw Error(ErrorCode::unsupported,
                    "on one of the inputs that were tried, the emulator " + failed->second +
                        ". Give each input the 'range' of its valid values");
    }
    worker.reporter.enter(Phase::reference, attempt);
    Stopwatch since_sign;
    point.input_search = search_inputs(experiment, *call, job.seconds, [&] {
        if (since_sign.seconds() > 1) {
            worker.reporter.enter(Phase::reference, attempt);
            since_sign = {};
        }
    });
}

} // namespace ulpbench
