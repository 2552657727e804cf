#include "core/analysis/device_facts.h"

#include "core/analysis/labels.h"
#include "core/backends/list/backends.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

std::string precision_names(const std::vector<Precision>& precisions) {
    std::vector<std::string_view> names;
    names.reserve(precisions.size());
    for (const Precision precision : precisions) {
        names.push_back(name_of(precision));
    }
    return fmt::format("{}", fmt::join(names, " "));
}

std::string known_bytes(std::size_t bytes) {
    return bytes == 0 ? "" : format_bytes(static_cast<double>(bytes));
}

std::string known_count(std::size_t count) {
    return count == 0 ? "" : std::to_string(count);
}

} // namespace

std::string device_outline(const DeviceInfo& device) {
    std::vector<std::string> parts{
        device.id, known_bytes(device.memory_bytes), precision_names(device.precisions),
        device.driver_version.empty() ? device.compiler : "driver " + device.driver_version,
        traits_of(device).is_timed ? "" : "no times"};
    std::erase(parts, "");
    return fmt::format("{}", fmt::join(parts, " · "));
}

Named<std::string> device_facts(const DeviceInfo& device) {
    Named<std::string> facts{{"Cannot be used", device.unusable},
                             {"Id", device.id},
                             {"Back end", std::string(backend_label(device.driver.backend))},
                             {"Platform", device.platform},
                             {"Driver", device.driver_version},
                             {"Library", device.driver.library},
                             {"Compiler", device.compiler},
                             {"Precisions", precision_names(device.precisions)},
                             {"Computed in f32", precision_names(device.storage_only)},
                             {"Memory", known_bytes(device.memory_bytes)},
                             {"Largest buffer", known_bytes(device.max_buffer_bytes)},
                             {"Local memory", known_bytes(device.local_bytes)},
                             {"Largest group", known_count(device.max_group)},
                             {"Compute units", known_count(device.units)}};
    facts.insert(facts.end(), device.details.begin(), device.details.end());
    std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
    return facts;
}

} // namespace ulpbench
