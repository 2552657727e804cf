// Turns a request into the devices and points to measure.
#pragma once

#include "core/runner/machines.h"
#include "core/runner/sweep/request.h"
#include "core/store/store.h"

namespace ulpbench {

/// Has only the devices that get a point. Throws for bad settings, and `no_device`. `store`
/// supplies the winners of tuning, and may be null.
RunPlan plan_run(const RunRequest& request, Machines& machines, Store* store,
                 const WaitControl& wait);

} // namespace ulpbench
