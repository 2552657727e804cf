// The one place where a run's settings become a job, so sweeps, searches and repeats time alike.
#pragma once

#include "core/results/messages.h"
#include "core/results/run.h"

namespace ulpbench {

inline MeasureJob measure_job(const Snapshot& snapshot, const RunSettings& settings,
                              const PointKey& key) {
    return {
        .snapshot = snapshot, .key = key, .timeout_s = settings.timeout_s, .cold = settings.cold};
}

} // namespace ulpbench
