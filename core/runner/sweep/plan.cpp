#include "core/runner/sweep/plan.h"

#include "core/backends/list/emulation.h"
#include "core/experiment/plan/sweep.h"
#include "core/runner/tuning/winners.h"
#include "core/runner/workers/selection.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// The back end that a kernel is written for.
Backend needed_backend(const Kernel& kernel) {
    if (!kernel.is_library()) {
        return usual_backend(*kernel.language);
    }
    return std::ranges::find_if(
               all_backends(),
               [&](const BackendTraits& traits) { return kernel.runs_on(traits.backend); })
        ->backend;
}

bool has_device(const Kernel& kernel, const std::vector<DeviceInfo>& devices) {
    return std::ranges::any_of(
        devices, [&](const DeviceInfo& device) { return kernel.runs_on(device.driver.backend); });
}

bool is_emulable(const Kernel* kernel) {
    return kernel->runs_on(Backend::emulator);
}

/// The emulator is offered unless it was chosen already, or could run none of the kernels.
Remedy remedy_for_no_device(const std::vector<const Kernel*>& kernels,
                            const RunSettings& settings) {
    const bool helps = std::ranges::none_of(settings.devices, names_emulator) &&
                       std::ranges::any_of(kernels, is_emulable);
    return {helps ? Remedy::Kind::check_set_up_or_emulate : Remedy::Kind::check_set_up};
}

/// Says which of the user's choices leaves nothing to measure.
Error nothing_to_run(const std::vector<const Kernel*>& kernels, const RunSettings& settings,
                     const std::vector<DeviceInfo>& devices) {
    std::vector<std::string> needs;
    for (const Kernel* kernel : kernels) {
        if (has_device(*kernel, devices)) {
            return {ErrorCode::usage,
                    fmt::format("'{}' does not run at the chosen precisions", kernel->name)};
        }
        needs.push_back(
            fmt::format("'{}' needs a {} device", kernel->name, name_of(needed_backend(*kernel))));
    }
    return Error(ErrorCode::no_device,
                 fmt::format("no kernel can run on the chosen devices: {}", fmt::join(needs, ", ")))
        .with(remedy_for_no_device(kernels, settings));
}

std::string why_left_out(const Kernel& kernel, const RunSettings& settings) {
    if (kernel.is_library()) {
        return fmt::format("No chosen device has a vendor library for {}; a {} device has one.",
                           name_of(kernel.routine()), traits_of(needed_backend(kernel)).label);
    }
    return fmt::format("No {} device was {}.{}", traits_of(needed_backend(kernel)).label,
                       settings.devices.empty() ? "found" : "chosen",
                       is_emulable(&kernel) ? " The emulator can check such a kernel without one."
                                            : "");
}

/// The selectors for "every device", without the back ends that no chosen kernel is written for.
std::vector<std::string> useful_backends(const std::vector<const Kernel*>& kernels) {
    std::vector<std::string> names;
    for (const Kernel* kernel : kernels) {
        for (const BackendTraits& traits : all_backends()) {
            if (!traits.emulates && kernel->runs_on(traits.backend)) {
                names.emplace_back(name_of(traits.backend));
            }
        }
    }
    return names;
}

std::vector<DeviceInfo> chosen_devices(const std::vector<const Kernel*>& kernels,
                                       const RunSettings& settings, Machines& machines,
                                       const WaitControl& wait) {
    const Discovery found = machines.discover(
        settings.devices.empty() ? useful_backends(kernels) : settings.devices, wait);
    try {
        return select_devices(found, settings.devices, settings.emulation);
    } catch (const Error& failure) {
        const Remedy& remedy = failure.remedy();
        if (remedy.kind == Remedy::Kind::check_set_up && remedy.subject.empty()) {
            throw failure.with(remedy_for_no_device(kernels, settings));
        }
        throw;
    }
}

} // namespace

RunPlan plan_run(const RunRequest& request, Machines& machines, Store* store,
                 const WaitControl& wait) {
    const Experiment& experiment = request.loaded->experiment;
    const RunSettings& settings = request.settings;
    // A mistake in the settings comes before a missing device.
    const std::vector<const Kernel*> kernels = chosen_kernels(experiment, settings);
    check_sweep(experiment, settings);
    require_valid(settings.emulation);
    RunPlan plan{.devices = chosen_devices(kernels, settings, machines, wait),
                 .tuned = settings.tuned};
    plan.keys = plan_points(experiment, settings, plan.devices);
    if (plan.keys.empty()) {
        throw nothing_to_run(kernels, settings, plan.devices);
    }
    for (const Kernel* kernel : kernels) {
        if (!has_device(*kernel, plan.devices)) {
            plan.left_out.push_back({kernel->name, why_left_out(*kernel, settings)});
        }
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
