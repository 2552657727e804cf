// Runs with invented figures and the bulk of real ones, for what only stores or compares them.
#pragma once

#include "core/results/run.h"

namespace ulpbench {

DeviceInfo made_up_device(Backend backend, const std::string& id, const std::string& name);

/// A complete run of "axpy" on the card "cuda:0", with a new uuid and no points.
Run made_up_run();

/// An `ok` point whose samples lie within 0.5% of `seconds`, with all the data of its charts.
Point made_up_point(const PointKey& key, double seconds, double digits = 7);

/// Of the kernel "plain" in f32 on "cuda:0".
PointKey made_up_key(double n);

} // namespace ulpbench
