// Tuning results in the T4 format (version 1.0.0), which Kernel Tuner and KTT also write.
#pragma once

#include "core/results/run.h"

namespace ulpbench {

/// Every candidate of every search. Where there are several searches, a configuration also names
/// its kernel, device, precision and parameters. Throws `usage` if the runs hold no search.
std::string t4_json(const std::vector<Run>& runs);

} // namespace ulpbench
