#include "core/reference/wide_device.h"

namespace ulpbench {

const DeviceInfo& wide_device_info() {
    static const DeviceInfo info{.name = "the reference",
                                 .local_bytes = std::size_t{96} << 10,
                                 .max_group = 1024,
                                 .units = 8,
                                 .cuda_arch = 70};
    return info;
}

WideImage::WideImage(const Shape& shape)
    : HostBuffer(element_count(shape) * sizeof(Wide), 0), image_{
                                                              reinterpret_cast<const Wide*>(data()),
                                                              static_cast<int>(shape.at(1)),
                                                              static_cast<int>(shape.at(0)),
                                                              static_cast<int>(shape.at(2))} {}

std::unique_ptr<Buffer> WideDevice::allocate(std::size_t bytes, std::size_t guard_bytes) {
    return std::make_unique<HostBuffer>(bytes, guard_bytes);
}

std::unique_ptr<Buffer> WideDevice::allocate_image(const Shape& shape) {
    return std::make_unique<WideImage>(shape);
}

} // namespace ulpbench
