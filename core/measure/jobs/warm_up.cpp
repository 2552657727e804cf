#include "core/measure/jobs/jobs.h"
#include "core/measure/jobs/planned_point.h"

namespace ulpbench {
namespace {

/// Drivers compile for a launch's group size and its widest extent, so this much makes them do it.
void keep_one_row_of_groups(std::vector<BoundLaunch>& launches) {
    for (BoundLaunch& launch : launches) {
        Geometry& geometry = launch.geometry;
        const auto widest = std::ranges::max_element(geometry.global) - geometry.global.begin();
        if (geometry.local_given) {
            const std::size_t extent = geometry.global.at(widest);
            geometry.global = geometry.local;
            geometry.global.at(widest) = extent;
        }
    }
}

} // namespace

void perform(const WarmUpJob& job, WorkerState& worker, Point& point) {
    PlannedPoint planned = plan_point(job, worker.context, point);
    const BuiltKernel built = build_for_calling(planned, job, worker.context, point);
    // Only the drivers for CPUs leave enough of it for the first launch to be worth one.
    if (!planned.device.traits().compiles_at_first_launch || planned.info.kind != DeviceKind::cpu) {
        return;
    }
    worker.set_up.apply(planned.problem, job);
    DeviceCall bound(planned.problem, planned.call, planned.device, *built.program);
    keep_one_row_of_groups(bound.launches());
    bound.upload();
    worker.reporter.enter(Phase::calling);
    bound.run();
}

} // namespace ulpbench
