// Loads the module of one back end, and through it one driver.
#pragma once

#include "core/backends/device.h"

namespace ulpbench {

class LoadedDriver {
public:
    virtual ~LoadedDriver() = default;

    /// Their ids are left for the client, which sees all drivers.
    virtual std::vector<DeviceInfo> devices() = 0;
    virtual std::unique_ptr<Device> open(const DeviceInfo& device) = 0;
};

/// Those of every back end, in the order of the list. Loads nothing.
std::vector<Driver> registered_drivers();

/// At most one OpenCL driver a process. Throws `no_device` if the hardware or its driver is
/// simply not there, and `driver` if it is broken.
std::unique_ptr<LoadedDriver> load_driver(const Driver& driver);

} // namespace ulpbench

/// The one symbol that a module exports. The caller owns the result.
extern "C" [[gnu::visibility("default")]] ulpbench::LoadedDriver* ulpbench_load_driver();
