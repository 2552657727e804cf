#include "core/runner/tuning/winners.h"

#include "core/base/hash.h"
#include "core/experiment/plan/call.h"
#include "core/experiment/plan/tuning_space.h"

#include <cmath>
#include <set>

namespace ulpbench {
namespace {

void hash_steps(Hasher& hash, const std::vector<Step>& steps) {
    for (const Step& step : steps) {
        hash.add(step.entry).add(step.count.text).add(step.names[0]).add(step.names[1]);
        hash.add(step.shared_bytes ? step.shared_bytes->text : "");
        for (const auto* formulas : {&step.args, &step.global, &step.grid, &step.local}) {
            for (const Formula& formula : *formulas) {
                hash.add(formula.text);
            }
            hash.add(std::string_view());
        }
        hash_steps(hash, step.steps);
    }
}

/// In factors, since sizes are swept that way.
double params_distance(const Params& one, const Params& other) {
    double distance = 0;
    for (const auto& [name, value] : one) {
        if (const double* counterpart = find_named(other, name)) {
            distance += std::abs(std::asinh(value) - std::asinh(*counterpart));
        }
    }
    return distance;
}

} // namespace

std::string tuned_source_hash(const KernelForm& form) {
    Hasher hash;
    for (const auto& [path, text] : form.files) {
        hash.add(text);
    }
    for (const auto& [name, define] : form.defines) {
        hash.add(name).add(define.value.text);
    }
    for (const std::string& option : form.options) {
        hash.add(option);
    }
    hash_steps(hash, form.steps);
    return hash.hex();
}

std::vector<TunedValues> remembered_winners(Store& store, const Experiment& experiment,
                                            const std::vector<DeviceInfo>& devices,
                                            const std::vector<PointKey>& points) {
    std::vector<TunedValues> winners;
    std::set<std::tuple<std::string, std::string, Precision>> asked;
    for (const PointKey& key : points) {
        const DeviceInfo& device = *std::ranges::find(devices, key.device, &DeviceInfo::id);
        const KernelForm& form = experiment.find_kernel(key.kernel)->form(device, key.precision);
        if (form.tune.empty() || !asked.emplace(key.kernel, device.name, key.precision).second) {
            continue;
        }
        for (TunedValues& winner :
             store.winners(tuned_source_hash(form), device.name, key.precision)) {
            winner.kernel = key.kernel;
            winners.push_back(std::move(winner));
        }
    }
    return winners;
}

Params tuning_for(const Experiment& experiment, const std::vector<TunedValues>& winners,
                  const DeviceInfo& device, const PointKey& key) {
    Params nearest;
    double least = INFINITY;
    for (const TunedValues& winner : winners) {
        const double distance = params_distance(key.params, winner.params);
        if (winner.kernel != key.kernel || winner.device != device.name ||
            winner.precision != key.precision || !(distance < least)) {
            continue;
        }
        const Kernel& kernel = *experiment.find_kernel(key.kernel);
        const ElementType real = element_type(key.precision);
        try {
            const Problem problem(experiment, key.params);
            TuningSpace space(kernel.form(device, key.precision),
                              kernel_variables(problem, device, real));
            const auto combination = space.combination_of(winner.values);
            if (combination && space.allows(*combination)) {
                plan_call(problem, kernel, device, key.precision, real, winner.values);
                nearest = space.values(*combination);
                least = distance;
            } else if (winner.values == space.untuned()) {
                nearest.clear(); // The untuned values won, and `tune` does not list them.
                least = distance;
            }
        } catch (const Error&) {
            continue; // As when its tile does not divide this size.
        }
    }
    return nearest;
}

} // namespace ulpbench
