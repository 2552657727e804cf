// Takes a run through its points, and stores each as it arrives.
#pragma once

#include "core/runner/machines.h"
#include "core/runner/sweep/request.h"
#include "core/store/store.h"

namespace ulpbench {

struct Sweep {
    Run run; ///< With the points that it has so far.
    SharedExperiment loaded;
    std::vector<PointKey> keys; ///< All of the run's, measured or not.
    /// The device here for each id in `keys`. After a resume the ids can differ.
    std::map<std::string, DeviceInfo> devices;
    SaveRequest save;
};

/// Stores the run first if it has no id yet. `store` may be null.
RunOutcome measure_sweep(Sweep sweep, Machines& machines, Store* store, const RunObserver& observer,
                         const std::stop_token& stop);

} // namespace ulpbench
