// The one place where a run's settings become a job, so sweeps, searches and repeats time alike.
#pragma once

#include "core/experiment/file/load.h"
#include "core/runner/sweep/forecast.h"

namespace ulpbench {

/// `forecast` chooses the witnesses.
inline MeasureJob measure_job(const LoadedExperiment& loaded, const RunSettings& settings,
                              const PointKey& key, const DeviceInfo& device,
                              const Forecast& forecast) {
    MeasureJob job{{.snapshot = loaded.snapshot, .key = key, .timeout_s = settings.timeout_s}};
    job.emulation = settings.emulation;
    job.whole_reference = settings.whole_reference;
    job.energy = settings.energy;
    job.cold = settings.cold;
    job.fault_search = settings.no_fault_checks ? FaultSearch::never : FaultSearch::if_it_fails;
    job.witnesses = forecast.witnesses(key, device.driver.backend);
    return job;
}

/// For a point that is measured by itself.
inline MeasureJob measure_job(const LoadedExperiment& loaded, const RunSettings& settings,
                              const PointKey& key, const DeviceInfo& device) {
    return measure_job(loaded, settings, key, device, Forecast(loaded.experiment, {}));
}

} // namespace ulpbench
