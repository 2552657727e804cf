#include "core/runner/session.h"

#include "core/backends/list/emulation.h"
#include "core/base/machine.h"
#include "core/base/text.h"
#include "core/experiment/plan/sweep.h"
#include "core/runner/dispatch.h"
#include "core/runner/sweep/plan.h"
#include "core/runner/sweep/sweeper.h"

#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <fmt/format.h>

#include <ctime>

namespace ulpbench {
namespace {

SaveRequest prepared(SaveRequest save) {
    if (!save.folder.empty()) {
        save.folder = std::filesystem::absolute(save.folder);
        std::error_code failure;
        std::filesystem::create_directories(save.folder, failure);
        if (failure) {
            throw Error(ErrorCode::usage, fmt::format("cannot save outputs in {}: {}", save.folder,
                                                      failure.message()));
        }
    }
    return save;
}

Run new_run(const RunRequest& request, const RunPlan& plan) {
    const Experiment& experiment = request.loaded->experiment;
    RunSettings settings = request.settings;
    settings.tuned = plan.tuned;
    if (std::ranges::none_of(plan.devices, is_emulated)) {
        settings.emulation = {};
    }
    return {.uuid = boost::uuids::to_string(boost::uuids::random_generator()()),
            .title = experiment.title,
            .label = request.label,
            .started = std::time(nullptr),
            .host = host_name(),
            .version = std::string(version()),
            .seed = experiment.seed,
            .x_axis = sweep_axis(experiment, request.settings),
            .planned = plan.keys.size(),
            .snapshot = request.loaded->snapshot,
            .settings = std::move(settings),
            .devices = plan.devices,
            .searches = request.searches,
            .left_out = plan.left_out};
}

/// While the devices are being found, there is no point yet to tell of.
WaitControl before_points(const RunObserver& observer, const std::stop_token& stop) {
    const auto entered = [&observer](Phase phase) {
        if (observer.progress) {
            observer.progress({.phase = phase});
        }
    };
    return {entered, stop};
}

} // namespace

Run run_of_point(const SharedExperiment& loaded, const DeviceInfo& device, const MeasureJob& job,
                 Point point) {
    const PointKey& key = point.key;
    RunSettings settings{{key.device}, {key.precision}, {key.kernel}};
    for (const auto& [name, value] : key.params) {
        settings.params.emplace_back(name, std::vector{value});
    }
    settings.timeout_s = job.timeout_s;
    settings.emulation = job.emulation;
    settings.cold = job.cold;
    Run run = new_run({loaded, std::move(settings)}, {{device}, {key}});
    run.points.push_back(std::move(point));
    run.complete = true;
    return run;
}

Session::Session(Environment workers, WaitNotice waits_for)
    : machines_(std::make_unique<Machines>(std::move(workers), std::move(waits_for))) {}

Session::~Session() = default;

Discovery Session::discover(const std::stop_token& stop, bool refresh) {
    return machines_->list(refresh, stop);
}

RunOutcome Session::run(const RunRequest& request, Store* store, const RunObserver& observer,
                        const std::stop_token& stop) {
    RunPlan plan = plan_run(request, *machines_, store, before_points(observer, stop));
    Sweep sweep{new_run(request, plan), request.loaded, std::move(plan.keys)};
    for (const DeviceInfo& device : plan.devices) {
        sweep.devices[device.id] = device;
    }
    sweep.save = prepared(request.save);
    return measure_sweep(std::move(sweep), *machines_, store, observer, stop);
}

RunOutcome Session::resume(Run run, Store* store, const RunObserver& observer,
                           const std::stop_token& stop) {
    const SharedExperiment loaded = parse_experiment(run.snapshot);
    Sweep sweep{std::move(run), loaded};
    sweep.keys = plan_points(loaded->experiment, sweep.run.settings, sweep.run.devices);
    for (const DeviceInfo& stored : sweep.run.devices) {
        sweep.devices[stored.id] =
            with_emulation(same_device(stored, stop), sweep.run.settings.emulation);
    }
    return measure_sweep(std::move(sweep), *machines_, store, observer, stop);
}

RunPlan Session::plan(const RunRequest& request, Store* store, const std::stop_token& stop) {
    return plan_run(request, *machines_, store, {{}, stop});
}

DeviceInfo Session::device(const std::string& id, const std::stop_token& stop) {
    return machines_->device(id, stop);
}

void Session::connect(const std::string& device, const std::function<void()>& queued,
                      const std::stop_token& stop) {
    machines_->executors(host_of(device))
        .front()
        ->connect({[&](Phase /*phase*/) { queued(); }, stop});
}

DeviceInfo Session::same_device(const DeviceInfo& stored, const std::stop_token& stop) {
    return ulpbench::same_device(machines_->discover({stored.id}, {{}, stop}), stored);
}

Point Session::perform(PointJob job, const std::stop_token& stop) {
    const DeviceInfo device = machines_->device(common_part(job).key.device, stop);
    Point point;
    const DispatchHooks hooks{[&](std::size_t /*at*/) { return job; },
                              {},
                              [&](std::size_t /*at*/, const PointJob& /*job*/, Point found) {
                                  point = std::move(found);
                              }};
    if (const std::string failure =
            dispatch({{device}}, *machines_, hooks, AllocationPolicy::keep, stop);
        !failure.empty()) {
        throw Error(ErrorCode::no_device, failure);
    }
    return point;
}

void Session::release_workers() {
    machines_->release();
}

} // namespace ulpbench
