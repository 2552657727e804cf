#include "core/inspect/chosen_point.h"

#include "core/runner/sweep/measure_job.h"
#include "core/runner/sweep/repeat.h"
#include "core/runner/tuning/winners.h"

namespace ulpbench {

ChosenPoint choose_point(Session& session, const RunRequest& request, PointPreference preference,
                         Store* store, const std::stop_token& stop) {
    const Experiment& experiment = request.loaded->experiment;
    const RunPlan plan = session.plan(request, store, stop);
    const auto rank = [&](const PointKey& key) {
        const Kernel& kernel = *experiment.find_kernel(key.kernel);
        const bool is_host_code = !kernel.is_library() && kernel.language->traits().is_host_code;
        return std::tuple(kernel.is_library(), traits_of(plan.device(key)).emulates,
                          preference == PointPreference::launched && is_host_code,
                          key.precision == Precision::f64);
    };
    const PointKey key = std::ranges::min(plan.keys, {}, rank);
    const DeviceInfo& device = plan.device(key);
    MeasureJob job = measure_job(*request.loaded, request.settings, key, device);
    job.tuning = tuning_for(experiment, plan.tuned, device, key);
    return {request.loaded, device, std::move(job)};
}

ChosenPoint choose_measured_point(Session& session, const Run& run, const Point& point,
                                  const Path& store, const std::stop_token& stop) {
    // A run names its data files where they were, and they may have changed or gone.
    const bool has_stored_data = run.id != 0 && !run.snapshot.data.empty();
    const SharedExperiment loaded = parse_experiment(
        has_stored_data ? Store(store).load_with_data(run.id).snapshot : run.snapshot);
    MeasureJob job = repeat_job(*loaded, run, point, session, stop);
    return {loaded, session.device(job.key.device, stop), std::move(job)};
}

const Point& first_size_of(const Run& run, const Point& point) {
    const PointKey& key = point.key;
    const auto first = std::ranges::find_if(run.points, [&](const Point& other) {
        return other.key == PointKey{key.kernel, key.device, key.precision, other.key.params};
    });
    return first == run.points.end() ? point : *first;
}

} // namespace ulpbench
