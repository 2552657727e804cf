// What differs between two runs, other than their results.
#pragma once

#include "core/results/run.h"

namespace ulpbench {

enum class ChangeKind {
    source,
    options,
    device,
    driver,
    compiler,
    inputs,
    settings,
    host,
    version
};

constexpr auto names_of(ChangeKind /*tag*/) {
    return name_table("source", "options", "device", "driver", "compiler", "inputs", "settings",
                      "host", "version");
}

struct Change {
    ChangeKind kind = ChangeKind::source;
    std::string name; ///< Of the file, kernel, device or setting.
    std::string old_value;
    std::string new_value;
    std::string diff; ///< Unified; for a source, in place of the values.
};

/// Unified, with no heading. Empty for files of more than some thousands of lines.
std::string source_diff(const std::string& before, const std::string& after);

std::vector<Change> list_changes(const Run& old_run, const Run& new_run);

/// Adds how two points were built and timed differently, once for each kernel.
void add_point_changes(std::vector<Change>& changes, const Point& before, const Point& after);

/// One line: "driver of H100 CUDA: 550.54 → 560.28", "source tuned.cu: 3 lines added, 1 removed".
std::string describe(const Change& change);

} // namespace ulpbench
