#include "core/faults/watched_call.h"
#include "core/measure/jobs/jobs.h"
#include "core/measure/jobs/planned_point.h"
#include "core/measure/on_engine.h"

#include <fmt/format.h>

namespace ulpbench {

void perform(const WatchAccessesJob& job, WorkerState& worker, Point& point) {
    using engine::FaultKind;
    constexpr Operations budget = 3e7;
    constexpr std::array told{FaultKind::write_outside,       FaultKind::read_outside,
                              FaultKind::unwritten_read,      FaultKind::race,
                              FaultKind::race_between_groups, FaultKind::divergent_barrier,
                              FaultKind::inactive_lane};
    PlannedPoint planned = plan_point(job, worker.context, point);
    worker.set_up.apply(planned.problem, job);
    WatchedCall call(planned.problem, plan_own_emulation(planned.problem, job, worker.context),
                     engine::Arithmetic::written, engine::Watch::memory_and_integers, budget);
    engine::Monitor& monitor = call.program().monitor();
    monitor.log_uses();
    worker.reporter.enter(Phase::calling);
    const std::optional<Error> refusal = call.run_first({});
    Accesses accesses = monitor.uses();
    accesses.is_whole = call.coverage().is_whole;
    for (const engine::Fault& fault : monitor.faults()) {
        if (contains(told, fault.place.kind)) {
            accesses.faults.push_back(fmt::format("{}:{}: {}", fault.place.source.file,
                                                  fault.place.source.line, fault.first));
        }
    }
    if (refusal && accesses.faults.empty()) {
        throw Error(*refusal);
    }
    if (!call.coverage().gives_outputs) {
        point.message = "the kernel did not come to its last group";
    }
    point.accesses = std::move(accesses);
}

} // namespace ulpbench
