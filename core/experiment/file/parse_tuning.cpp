#include "core/experiment/file/parse_tuning.h"

#include "core/experiment/plan/tuning_space.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

std::vector<double> values_to_try(const TomlValue& entry) {
    std::vector<double> values;
    for (const TomlValue& item : entry.items()) {
        const double value = item.is_boolean() ? (item.boolean() ? 1 : 0) : item.number();
        if (!std::isfinite(value)) {
            throw entry.error("can only take finite numbers");
        }
        if (!contains(values, value)) {
            values.push_back(value);
        }
    }
    if (values.empty()) {
        throw entry.error("is an empty list");
    }
    return values;
}

void add_tuned_names(const TomlValue& table, KernelForm& form) {
    for (const TomlValue& entry : table.entries()) {
        require_identifier(entry);
        if (auto* earlier = find_named(form.tune, entry.key())) {
            *earlier = values_to_try(entry);
        } else {
            form.tune.emplace_back(entry.key(), values_to_try(entry));
        }
    }
    double combinations = 1;
    for (const auto& [name, values] : form.tune) {
        combinations *= static_cast<double>(values.size());
    }
    if (combinations > max_combinations) {
        throw table.error(fmt::format("has more than {} combinations", max_combinations));
    }
}

} // namespace

void parse_tuning(const std::vector<TomlValue>& layers, KernelForm& form) {
    for (const TomlValue& layer : layers) {
        if (const auto tune = layer.find("tune")) {
            add_tuned_names(*tune, form);
        }
        if (const auto where = layer.find("where")) {
            form.where = where->formulas();
        }
    }
    if (form.tune.empty() && !form.where.empty()) {
        throw form.where.front().place.error(
            "'where' limits the values in 'tune', and the kernel has none");
    }
}

} // namespace ulpbench
