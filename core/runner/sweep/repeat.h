// Measuring stored runs again: whole, or against each other in alternation.
// The runs must come from `Store::load_with_data` if they have data files.
#pragma once

#include "core/analysis/compare/compare.h"
#include "core/runner/session.h"

namespace ulpbench {

/// What repeats a run from its stored sources, seed and settings, on the devices here that have
/// the names of its own, unless `devices` selects others. Throws `no_device`.
RunRequest rerun_request(const Run& run, Session& session, const std::vector<std::string>& devices,
                         const std::stop_token& stop);

/// What measures one of a run's points as it was measured, on the device here that has the name of
/// its own. `loaded` is the run's snapshot, parsed. Throws `no_device`.
MeasureJob repeat_job(const LoadedExperiment& loaded, const Run& run, const Point& point,
                      Session& session, const std::stop_token& stop);

/// What measures the peaks of a run's devices, here.
RunRequest peaks_request(const Run& run, Session& session, const std::stop_token& stop);

/// Times each pair of points again, old and new in turn, until the verdict on speed is clear or
/// no more turns are allowed. Drift then hits both alike. Stores nothing.
void settle_by_alternation(std::vector<RunComparison>& comparisons, Session& session,
                           const std::function<void(const Progress&)>& progress,
                           const std::stop_token& stop);

} // namespace ulpbench
