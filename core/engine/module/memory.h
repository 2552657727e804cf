// The emulator's buffers and images, which are the host's memory.
#pragma once

#include "core/backends/host/host_code.h"
#include "resources/engine/work_item.h"

namespace ulpbench::engine {

class HostImage : public HostBuffer {
public:
    explicit HostImage(const Shape& shape)
        : HostBuffer(element_count(shape) * sizeof(float), 0), image_{
                                                                   reinterpret_cast<float*>(data()),
                                                                   static_cast<int>(shape.at(1)),
                                                                   static_cast<int>(shape.at(0)), 1,
                                                                   static_cast<int>(shape.at(2))} {}

    Image* image() { return &image_; }

private:
    Image image_;
};

/// What a kernel's parameter gets for the buffer.
inline void* address_for_kernel(Buffer& buffer) {
    auto* const image = dynamic_cast<HostImage*>(&buffer);
    return image != nullptr ? static_cast<void*>(image->image())
                            : static_cast<HostBuffer&>(buffer).data();
}

} // namespace ulpbench::engine
