// Which remembered winners a run uses, and at which of its points.
#pragma once

#include "core/experiment/experiment.h"
#include "core/store/store.h"

namespace ulpbench {

/// A hash of all that a winner was found for: sources, defines, options and launches.
std::string tuned_source_hash(const KernelForm& form);

/// The store's winners for the kernels of these points, the newest first.
std::vector<TunedValues> remembered_winners(Store& store, const Experiment& experiment,
                                            const std::vector<DeviceInfo>& devices,
                                            const std::vector<PointKey>& points);

/// The winner found at the nearest parameter values, among those that `tune` and `where` allow at
/// this point. Empty if there is none.
Params tuning_for(const Experiment& experiment, const std::vector<TunedValues>& winners,
                  const DeviceInfo& device, const PointKey& key);

} // namespace ulpbench
