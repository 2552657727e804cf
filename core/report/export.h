// Runs and comparisons as files for people, scripts and other stores.
#pragma once

#include "core/analysis/compare/compare.h"
#include "core/store/archive.h"

namespace ulpbench {

enum class ExportFormat { ulprun, json, csv, html };

constexpr auto names_of(ExportFormat /*tag*/) {
    return name_table("ulprun", "json", "csv", "html");
}

/// By the name's ending, in any letter case. Throws `usage` for an unknown one.
ExportFormat export_format(const Path& file);
/// The same, but .ulprun is refused too.
ExportFormat comparison_format(const Path& file);

/// A name that ends in .t4.json gets the runs' tuning results.
void export_runs(const Path& file, const Archive& archive);

/// As .json, .csv or .html.
void export_comparisons(const Path& file, const std::vector<RunComparison>& comparisons);

/// Writes the experiment file, its sources and its kept data under `folder`, which must be new or
/// empty, in their places relative to each other. Returns the experiment file.
Path export_sources(const Path& folder, const Run& run, const DataContents& data);

/// The same for an experiment whose data files are where the snapshot says.
Path export_experiment(const Path& folder, const Snapshot& snapshot);

/// Throws `usage` for a folder that those two would refuse.
void require_empty_folder(const Path& folder);

/// Saves a run that the store could not take as a .ulprun file, in the first of `folders` that
/// has room. Nothing if none has.
std::optional<Path> rescue_run(const Run& run, const std::vector<Path>& folders);

} // namespace ulpbench
