// The host as a device for widened kernels, so that their data is bound like any other's.
#pragma once

#include "core/backends/host/host_code.h"
#include "resources/preludes/wide/runtime.h"

namespace ulpbench {

/// What formulas see as the device. It is the same on every machine, and so is the reference.
const DeviceInfo& wide_device_info();

class WideImage : public HostBuffer {
public:
    explicit WideImage(const Shape& shape);

    const wide::Image& image() const { return image_; }

private:
    wide::Image image_;
};

class WideDevice : public Memory {
public:
    const DeviceInfo& info() const override { return wide_device_info(); }
    std::unique_ptr<Buffer> allocate(std::size_t bytes, std::size_t guard_bytes) override;
    std::unique_ptr<Buffer> allocate_image(const Shape& shape) override;
};

} // namespace ulpbench
