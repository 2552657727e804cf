#include "core/backends/opencl/context.h"

namespace ulpbench::opencl {
namespace {

/// The kernel gets a sub-buffer, and the guard zones are the rest of its parent.
class GuardedBuffer : public Memory {
public:
    GuardedBuffer(Context& context, std::size_t bytes, std::size_t guard_bytes)
        : queue_(context.queue), bytes_(bytes), guard_bytes_(guard_bytes),
          whole_(context.context, CL_MEM_READ_WRITE, bytes + 2 * guard_bytes), data_(whole_) {
        if (guard_bytes > 0) {
            const cl_buffer_region region{guard_bytes, bytes};
            data_ =
                whole_.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region);
        }
    }

    cl_mem handle() const override { return data_(); }

    void write(std::ptrdiff_t offset, std::span<const std::byte> bytes) override {
        checked([&] {
            queue_.enqueueWriteBuffer(whole_, CL_TRUE, guard_bytes_ + offset, bytes.size(),
                                      bytes.data());
            queue_.finish();
        });
    }

    void read(std::ptrdiff_t offset, std::span<std::byte> bytes) override {
        checked([&] {
            queue_.enqueueReadBuffer(whole_, CL_TRUE, guard_bytes_ + offset, bytes.size(),
                                     bytes.data());
        });
    }

    void copy_from(Buffer& other) override {
        const auto& source = static_cast<GuardedBuffer&>(other);
        checked([&] {
            queue_.enqueueCopyBuffer(source.whole_, whole_, source.guard_bytes_, guard_bytes_,
                                     bytes_);
            queue_.finish();
        });
    }

private:
    cl::CommandQueue queue_;
    std::size_t bytes_;
    std::size_t guard_bytes_;
    cl::Buffer whole_;
    cl::Buffer data_;
};

/// Read and written in whole rows only.
class FloatImage : public Memory {
public:
    FloatImage(Context& context, const Shape& shape)
        : queue_(context.queue), columns_(shape[1]),
          row_bytes_(columns_ * shape[2] * sizeof(float)),
          image_(context.context, CL_MEM_READ_WRITE,
                 {static_cast<cl_channel_order>(shape[2] == 1   ? CL_R
                                                : shape[2] == 2 ? CL_RG
                                                                : CL_RGBA),
                  CL_FLOAT},
                 columns_, shape[0]) {}

    cl_mem handle() const override { return image_(); }

    void write(std::ptrdiff_t offset, std::span<const std::byte> bytes) override {
        checked([&] {
            queue_.enqueueWriteImage(image_, CL_TRUE, {0, offset / row_bytes_, 0},
                                     {columns_, bytes.size() / row_bytes_, 1}, 0, 0, bytes.data());
        });
    }

    void read(std::ptrdiff_t offset, std::span<std::byte> bytes) override {
        checked([&] {
            queue_.enqueueReadImage(image_, CL_TRUE, {0, offset / row_bytes_, 0},
                                    {columns_, bytes.size() / row_bytes_, 1}, 0, 0, bytes.data());
        });
    }

    void copy_from(Buffer& /*other*/) override {
        throw std::logic_error("an image is restored from the host");
    }

private:
    cl::CommandQueue queue_;
    std::size_t columns_;
    std::size_t row_bytes_;
    cl::Image2D image_;
};

} // namespace

std::unique_ptr<Buffer> allocate_buffer(Context& context, std::size_t bytes,
                                        std::size_t guard_bytes) {
    return checked([&] { return std::make_unique<GuardedBuffer>(context, bytes, guard_bytes); });
}

std::unique_ptr<Buffer> allocate_image(Context& context, const Shape& shape) {
    return checked([&] {
        if (context.device.getInfo<CL_DEVICE_IMAGE_SUPPORT>() == CL_FALSE) {
            throw Error(ErrorCode::unsupported, context.info.name + " has no images");
        }
        return std::make_unique<FloatImage>(context, shape);
    });
}

} // namespace ulpbench::opencl
