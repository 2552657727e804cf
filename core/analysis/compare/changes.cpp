#include "core/analysis/compare/changes.h"

#include "core/analysis/labels.h"
#include "core/base/text.h"

#include <dtl/dtl.hpp>
#include <fmt/format.h>

#include <set>
#include <sstream>

namespace ulpbench {
namespace {

/// The time to find a diff grows with the square of the lines that differ.
constexpr std::size_t most_diffed_lines = 5000;

} // namespace

std::string source_diff(const std::string& before, const std::string& after) {
    const std::vector<std::string> old_lines = lines_of(before);
    const std::vector<std::string> new_lines = lines_of(after);
    if (std::max(old_lines.size(), new_lines.size()) > most_diffed_lines) {
        return {};
    }
    dtl::Diff<std::string> diff(old_lines, new_lines);
    diff.compose();
    diff.composeUnifiedHunks();
    std::ostringstream text;
    diff.printUnifiedFormat(static_cast<std::ostream&>(text));
    return text.str();
}

namespace {

void note_change(std::vector<Change>& changes, ChangeKind kind, const std::string& name,
                 const std::string& before, const std::string& after) {
    if (before != after) {
        changes.push_back({kind, name, before, after});
    }
}

void add_source_changes(std::vector<Change>& changes, const Snapshot& before,
                        const Snapshot& after) {
    std::map<std::string, std::array<std::string, 2>> texts;
    for (const auto& [name, text] : before.files) {
        // The experiment file is the same file under any name.
        texts[name == before.experiment_file ? after.experiment_file : name][0] = text;
    }
    for (const auto& [name, text] : after.files) {
        texts[name][1] = text;
    }
    for (const auto& [name, sides] : texts) {
        if (sides[0] != sides[1]) {
            changes.push_back({ChangeKind::source, name, {}, {}, source_diff(sides[0], sides[1])});
        }
    }
}

void add_data_changes(std::vector<Change>& changes, const Snapshot& before, const Snapshot& after) {
    std::map<std::string, std::array<std::string, 2>> files;
    for (const auto& [side, snapshot] : {std::pair(0, &before), std::pair(1, &after)}) {
        for (const DataFile& file : snapshot->data) {
            files[file.name].at(side) = fmt::format(
                "{} with hash {:.12}", format_bytes(static_cast<double>(file.bytes)), file.hash);
        }
    }
    for (const auto& [name, sides] : files) {
        note_change(changes, ChangeKind::inputs, name, sides[0], sides[1]);
    }
}

std::string device_names(const Run& run) {
    std::multiset<std::string> names;
    for (const DeviceInfo& device : run.devices) {
        names.insert(fmt::format("{} ({})", device.name, backend_label(device.driver.backend)));
    }
    return fmt::format("{}", fmt::join(names, ", "));
}

void add_device_changes(std::vector<Change>& changes, const Run& old_run, const Run& new_run) {
    note_change(changes, ChangeKind::device, "", device_names(old_run), device_names(new_run));
    for (const DeviceInfo& now : new_run.devices) {
        const auto then = std::ranges::find_if(old_run.devices, [&](const DeviceInfo& device) {
            return device.driver.backend == now.driver.backend && device.name == now.name;
        });
        if (then != old_run.devices.end()) {
            const std::string name = device_label(new_run, now.id);
            note_change(changes, ChangeKind::driver, name, then->driver_version,
                        now.driver_version);
            note_change(changes, ChangeKind::compiler, name, then->compiler, now.compiler);
            note_change(changes, ChangeKind::device, "cores of " + name,
                        std::to_string(then->units), std::to_string(now.units));
            note_change(changes, ChangeKind::device, "warp size of " + name,
                        std::to_string(then->warp_size), std::to_string(now.warp_size));
            note_change(changes, ChangeKind::device, "CUDA architecture of " + name,
                        std::to_string(then->cuda_arch), std::to_string(now.cuda_arch));
        }
    }
}

} // namespace

std::vector<Change> list_changes(const Run& old_run, const Run& new_run) {
    const auto cache = [](const Run& run) { return run.settings.cold ? "cold" : "warm"; };
    std::vector<Change> changes;
    add_source_changes(changes, old_run.snapshot, new_run.snapshot);
    add_device_changes(changes, old_run, new_run);
    add_data_changes(changes, old_run.snapshot, new_run.snapshot);
    note_change(changes, ChangeKind::inputs, "seed", std::to_string(old_run.seed),
                std::to_string(new_run.seed));
    note_change(changes, ChangeKind::settings, "cache", cache(old_run), cache(new_run));
    note_change(changes, ChangeKind::host, "", old_run.host, new_run.host);
    note_change(changes, ChangeKind::version, "Ulpbench", old_run.version, new_run.version);
    return changes;
}

void add_point_changes(std::vector<Change>& changes, const Point& before, const Point& after) {
    const auto note_once = [&](ChangeKind kind, const std::string& name, std::string_view old_value,
                               std::string_view new_value) {
        const auto same = [&](const Change& known) {
            return known.kind == kind && known.name == name;
        };
        if (old_value != new_value && std::ranges::none_of(changes, same)) {
            changes.push_back({kind, name, std::string(old_value), std::string(new_value)});
        }
    };
    const std::string& kernel = after.key.kernel;
    if (before.build.succeeded && after.build.succeeded) {
        note_once(ChangeKind::options, kernel, before.build.options, after.build.options);
    }
    note_once(ChangeKind::options, "tuning of " + kernel, format_params(before.tuning),
              format_params(after.tuning));
    if (before.time && after.time) {
        note_once(ChangeKind::settings, "timer of " + kernel, name_of(before.time->timer),
                  name_of(after.time->timer));
    }
}

std::string describe(const Change& change) {
    const std::string subject =
        fmt::format("{}{}{}", name_of(change.kind), change.name.empty() ? "" : ", ", change.name);
    if (change.kind != ChangeKind::source) {
        const auto shown = [](const std::string& value) { return value.empty() ? "none" : value; };
        return fmt::format("{}: {} → {}", subject, shown(change.old_value),
                           shown(change.new_value));
    }
    if (change.diff.empty()) {
        return subject + ": changed";
    }
    std::map<char, std::size_t> starts;
    for (const std::string& line : lines_of(change.diff)) {
        ++starts[line[0]];
    }
    return fmt::format("{}: {} added, {} removed", subject, format_count(starts['+'], "line"),
                       starts['-']);
}

} // namespace ulpbench
