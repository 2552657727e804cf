// What is known about a device, as text for people.
#pragma once

#include "core/results/device_info.h"

namespace ulpbench {

/// "cuda:0 · 79 GiB · f32 f64 · driver 580.65".
std::string device_outline(const DeviceInfo& device);

/// Every limit, by name.
Named<std::string> device_facts(const DeviceInfo& device);

} // namespace ulpbench
