// Which devices a user means.
#pragma once

#include "core/results/device_info.h"

namespace ulpbench {

/// The devices that selectors such as "cuda", "opencl:0", "opencl:h100" or "box/cuda" name; with no
/// selector, all of this machine that can run source. Only its back end's name selects an emulator.
/// Throws `no_device`, with the driver's problem if there is one.
std::vector<DeviceInfo> select_devices(const Discovery& discovery,
                                       const std::vector<std::string>& selectors,
                                       const EmulatedHardware& emulation = {});

/// The device here that has the back end and name of one in a stored run. Throws `no_device`.
DeviceInfo same_device(const Discovery& discovery, const DeviceInfo& stored);

/// The back end that a selector starts with, if it does.
std::optional<Backend> selector_backend(const std::string& selector);

bool names_emulator(const std::string& selector);

/// "opencl (libpocl.so.2): the platform has no devices".
std::string describe_problem(const DriverProblem& problem);

} // namespace ulpbench
