#include "core/runner/sweep/plan.h"

#include "core/experiment/plan/sweep.h"
#include "core/runner/tuning/winners.h"
#include "core/runner/workers/selection.h"

#include <fmt/format.h>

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
        needs.push_back(fmt::format(
            "'{}' needs a {} device", kernel.name,
            name_of(kernel.is_library() ? host_backend : usual_backend(*kernel.language))));
    }
    return Error(ErrorCode::no_device,
                 fmt::format("no kernel can run on the chosen devices: {}", fmt::join(needs, ", ")))
        .with({Remedy::Kind::check_set_up});
}

/// The selectors for "every device", without the back ends that no chosen kernel is written for.
std::vector<std::string> useful_backends(const Experiment& experiment,
                                         const RunSettings& settings) {
    std::vector<std::string> names;
    for (const Kernel& kernel : experiment.kernels) {
        if (settings.kernels.empty() || contains(settings.kernels, kernel.name)) {
            for (const BackendTraits& traits : all_backends()) {
                if (kernel.runs_on(traits.backend)) {
                    names.emplace_back(name_of(traits.backend));
                }
            }
        }
    }
    return names;
}

} // namespace

RunPlan plan_run(const RunRequest& request, Machines& machines, Store* store,
                 const WaitControl& wait) {
    const Experiment& experiment = request.loaded->experiment;
    const RunSettings& settings = request.settings;
    // A mistake in the settings comes before a missing device.
    plan_points(experiment, settings, {});
    const std::vector<std::string> selectors =
        settings.devices.empty() ? useful_backends(experiment, settings) : settings.devices;
    RunPlan plan{.devices = select_devices(machines.discover(selectors, wait), settings.devices),
                 .tuned = settings.tuned};
    plan.keys = plan_points(experiment, settings, plan.devices);
    if (plan.keys.empty()) {
        throw nothing_to_run(experiment, settings, plan.devices);
    }
    std::erase_if(plan.devices, [&](const DeviceInfo& device) {
        return std::ranges::find(plan.keys, device.id, &PointKey::device) == plan.keys.end();
    });
    if (store != nullptr && request.use_winners) {
        std::ranges::move(remembered_winners(*store, experiment, plan.devices, plan.keys),
                          std::back_inserter(plan.tuned));
    }
    return plan;
}

} // namespace ulpbench
