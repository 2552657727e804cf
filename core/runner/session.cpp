#include "core/runner/session.h"

#include "core/base/machine.h"
#include "core/base/text.h"
#include "core/experiment/load.h"
#include "core/experiment/sweep.h"
#include "core/runner/dispatch.h"
#include "core/runner/forecast.h"
#include "core/runner/measure_job.h"
#include "core/runner/sweeper.h"
#include "core/runner/winners.h"

#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <fmt/format.h>

#include <ctime>

namespace ulpbench {
namespace {

/// Says which of the user's choices leaves nothing to measure.
Error nothing_to_run(const Experiment& experiment, const RunSettings& settings,
                     const std::vector<DeviceInfo>& devices) {
    std::vector<std::string> needs;
    for (const Kernel& kernel : experiment.kernels) {
        if (!settings.kernels.empty() && !contains(settings.kernels, kernel.name)) {
            continue;
        }
        const auto suits = [&](const DeviceInfo& device) {
            return kernel.runs_on(device.driver.backend);
        };
        if (std::ranges::any_of(devices, suits)) {
            return {ErrorCode::usage,
                    fmt::format("'{}' does not run at the chosen precisions", kernel.name)};
        }
        needs.push_back(fmt::format("'{}' needs a {} device", kernel.name,
                                    name_of(kernel.backend.value_or(Backend::cpu))));
    }
    return {ErrorCode::no_device,
            fmt::format("no kernel can run on the chosen devices: {}. 'ulpbench-cli doctor' says "
                        "why one is missing",
                        fmt::join(needs, ", "))};
}

/// The selectors for "every device", without the back ends that no chosen kernel is written for.
std::vector<std::string> useful_backends(const Experiment& experiment,
                                         const RunSettings& settings) {
    std::vector<std::string> names;
    for (const Kernel& kernel : experiment.kernels) {
        if (settings.kernels.empty() || contains(settings.kernels, kernel.name)) {
            if (!kernel.backend) {
                return {};
            }
            names.emplace_back(name_of(*kernel.backend));
            if (kernel.offloads) {
                names.emplace_back(name_of(Backend::cuda));
            }
        }
    }
    return names;
}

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

Run new_run(const RunRequest& request, const Experiment& experiment) {
    return {.uuid = boost::uuids::to_string(boost::uuids::random_generator()()),
            .title = experiment.title,
            .label = request.label,
            .started = std::time(nullptr),
            .host = host_name(),
            .version = std::string(version()),
            .seed = experiment.seed,
            .x_axis = sweep_axis(experiment, request.settings),
            .snapshot = request.snapshot,
            .settings = request.settings,
            .searches = request.searches};
}

/// While the devices are being found, there is no point yet to tell of.
Attention before_points(const RunObserver& observer, const std::stop_token& stop) {
    const auto entered = [&observer](Phase phase) {
        if (observer.progress) {
            observer.progress({.phase = phase});
        }
    };
    return {entered, stop};
}

Sweep plan_sweep(const RunRequest& request, const Experiment& experiment, Sites& sites,
                 const Attention& attention) {
    const RunSettings& settings = request.settings;
    plan_points(experiment, settings,
                {}); // A mistake in the settings comes before a missing device.
    const std::vector<DeviceInfo> devices = select_devices(
        sites.discover(settings.devices.empty() ? useful_backends(experiment, settings)
                                                : settings.devices,
                       attention),
        settings.devices);
    Sweep sweep{new_run(request, experiment), &experiment,
                plan_points(experiment, settings, devices)};
    if (sweep.keys.empty()) {
        throw nothing_to_run(experiment, settings, devices);
    }
    sweep.run.planned = sweep.keys.size();
    for (const DeviceInfo& device : devices) {
        if (std::ranges::find(sweep.keys, device.id, &PointKey::device) != sweep.keys.end()) {
            sweep.run.devices.push_back(device);
            sweep.devices[device.id] = device;
        }
    }
    return sweep;
}

void add_winners(Sweep& sweep, const RunRequest& request, Store* store) {
    if (store != nullptr && request.use_winners) {
        std::ranges::move(
            remembered_winners(*store, *sweep.experiment, sweep.run.devices, sweep.keys),
            std::back_inserter(sweep.run.settings.tuned));
    }
}

} // namespace

struct Session::State {
    explicit State(Environment workers) : sites(std::move(workers)) {}

    Sites sites;
};

Session::Session(Environment workers) : state_(std::make_unique<State>(std::move(workers))) {}

Session::~Session() = default;

Discovery Session::discover(const std::stop_token& stop, bool refresh) {
    return state_->sites.list(refresh, stop);
}

RunOutcome Session::run(const RunRequest& request, Store* store, const RunObserver& observer,
                        const std::stop_token& stop) {
    const Experiment experiment = parse_experiment(request.snapshot);
    Sweep sweep = plan_sweep(request, experiment, state_->sites, before_points(observer, stop));
    sweep.save = prepared(request.save);
    add_winners(sweep, request, store);
    return measure_sweep(std::move(sweep), state_->sites, store, observer, stop);
}

RunOutcome Session::resume(Run run, Store* store, const RunObserver& observer,
                           const std::stop_token& stop) {
    const Experiment experiment = parse_experiment(run.snapshot);
    Sweep sweep{std::move(run), &experiment};
    sweep.keys = plan_points(experiment, sweep.run.settings, sweep.run.devices);
    for (const DeviceInfo& stored : sweep.run.devices) {
        sweep.devices[stored.id] = same_device(stored, stop);
    }
    return measure_sweep(std::move(sweep), state_->sites, store, observer, stop);
}

RunPlan Session::plan(const RunRequest& request, const std::stop_token& stop) {
    Sweep sweep =
        plan_sweep(request, parse_experiment(request.snapshot), state_->sites, {{}, stop});
    return {std::move(sweep.run.devices), std::move(sweep.keys)};
}

MeasureJob Session::first_job(const RunRequest& request, bool launched, const std::stop_token& stop,
                              Store* store) {
    const Experiment experiment = parse_experiment(request.snapshot);
    Sweep sweep = plan_sweep(request, experiment, state_->sites, {{}, stop});
    add_winners(sweep, request, store);
    const auto rank = [&](const PointKey& key) {
        const std::optional<Backend> backend = experiment.find_kernel(key.kernel)->backend;
        return std::tuple(!backend, launched && backend == Backend::cpu,
                          key.precision == Precision::f64);
    };
    const PointKey key = std::ranges::min(sweep.keys, {}, rank);
    MeasureJob job = measure_job(request.snapshot, request.settings, key);
    job.tuning =
        tuning_for(experiment, sweep.run.settings.tuned, sweep.devices.at(key.device), key);
    return job;
}

DeviceInfo Session::device(const std::string& id, const std::stop_token& stop) {
    return state_->sites.device(id, stop);
}

void Session::connect(const std::string& device, const std::function<void()>& queued,
                      const std::stop_token& stop) {
    state_->sites.lanes(host_of(device))
        .front()
        ->connect({[&](Phase /*phase*/) { queued(); }, stop});
}

DeviceInfo Session::same_device(const DeviceInfo& stored, const std::stop_token& stop) {
    return ulpbench::same_device(state_->sites.discover({stored.id}, {{}, stop}), stored);
}

Point Session::measure(const MeasureJob& job, const std::stop_token& stop) {
    const DeviceInfo device = state_->sites.device(job.key.device, stop);
    MeasureJob complete = job;
    complete.device_index = device.index;
    if (job.extent == MeasureJob::Extent::whole) {
        const Experiment experiment = parse_experiment(job.snapshot);
        complete.witnesses = Forecast(experiment, {}).witnesses(job.key, device.driver.backend);
    }
    Point point;
    const ErrandHooks hooks{[&](std::size_t /*at*/) { return complete; },
                            {},
                            [&](std::size_t /*at*/, const MeasureJob& /*job*/, Point found) {
                                point = std::move(found);
                            }};
    if (const std::string failure =
            dispatch({{device}}, state_->sites, hooks, Afterwards::linger, stop);
        !failure.empty()) {
        throw Error(ErrorCode::no_device, failure);
    }
    return point;
}

BuildReport Session::compile(const Snapshot& snapshot, const PointKey& key,
                             const std::stop_token& stop, bool with_assembly) {
    const auto extent = with_assembly ? MeasureJob::Extent::assembly : MeasureJob::Extent::compile;
    Point point = measure({.snapshot = snapshot, .key = key, .extent = extent}, stop);
    if (!point.build.succeeded && point.build.diagnostics.empty()) {
        point.build.diagnostics.push_back({.message = point.message});
    }
    for (const Finding& finding : point.findings) {
        if (finding.line > 0 && finding.code != FindingCode::rewritten) {
            point.build.diagnostics.push_back(
                {Severity::warning, finding.file, finding.line, 1, finding.message});
        }
    }
    return std::move(point.build);
}

void Session::release_workers() {
    state_->sites.release();
}

} // namespace ulpbench
