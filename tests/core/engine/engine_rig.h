// Runs a kernel's text on the engine or on a real device, with vectors for its buffers.
#pragma once

#include "core/engine/engine.h"

#include <gtest/gtest.h>

#include <cstring>

namespace ulpbench::engine {

struct LocalBytes {
    std::size_t bytes = 0;
};

struct Pixels {
    Shape shape; ///< Rows, columns and channels.
    std::vector<float> values;
};

Geometry grid(const std::vector<std::size_t>& global, const std::vector<std::size_t>& local,
              std::size_t shared_bytes = 0);

/// PoCL, or the device that ULPBENCH_TEST_OPENCL names; null if there is none.
Device* real_opencl_device();
/// Whether that device is meant to be of this driver, such as "pocl" or "nvidia".
bool is_opencl_driver(std::string_view name);
/// Null without a GPU.
Device* real_cuda_device();

/// The file's ending gives its language. The entry is `k`.
class TestKernel {
public:
    TestKernel(const std::string& file, const std::string& text, const Settings& settings = {},
               const std::vector<std::string>& options = {});
    TestKernel(Device& device, const std::string& file, const std::string& text,
               const std::vector<std::string>& options = {});

    /// A vector or Pixels is uploaded, and unless it is const read back. Anything else but
    /// LocalBytes goes by value.
    template <class... Arguments>
    void run(const Geometry& geometry, Arguments&&... arguments) {
        BoundLaunch launch{0, {}, geometry};
        buffers_.clear();
        sizes_.clear();
        (launch.arguments.push_back(bind(arguments)), ...);
        program_->run({launch}, 1);
        std::size_t position = 0;
        (download(launch.arguments[position++], arguments), ...);
    }

    /// After a wide run, the unrounded values of its buffer number `buffer`, from 0.
    std::vector<Wide> wide(std::size_t buffer, ElementType type = ElementType::f32);

    EmulatedProgram& emulated() { return dynamic_cast<EmulatedProgram&>(*program_); }

private:
    BoundArgument upload(std::span<const std::byte> bytes, const Shape& image = {});

    template <class T>
    BoundArgument bind(const std::vector<T>& values) {
        return upload(std::as_bytes(std::span(values)));
    }
    BoundArgument bind(const Pixels& image) {
        return upload(std::as_bytes(std::span(image.values)), image.shape);
    }
    static BoundArgument bind(LocalBytes local) { return {nullptr, {}, local.bytes}; }
    template <class T>
    static BoundArgument bind(const T& value) {
        const auto bytes = std::as_bytes(std::span(&value, 1));
        return {nullptr, {bytes.begin(), bytes.end()}};
    }

    template <class T>
    static void download(const BoundArgument& bound, std::vector<T>& values) {
        bound.buffer->read(0, std::as_writable_bytes(std::span(values)));
    }
    static void download(const BoundArgument& bound, Pixels& image) {
        download(bound, image.values);
    }
    template <class T>
    static void download(const BoundArgument& /*bound*/, const T& /*value*/) {}

    Device& device_;
    std::unique_ptr<Program> program_;
    std::vector<std::unique_ptr<Buffer>> buffers_;
    std::vector<std::size_t> sizes_;
};

inline const Settings wide_settings{.arithmetic = Arithmetic::wide, .smallest_float_bytes = 4};

/// The relative difference, as a double so that a failure can print it.
double relative_error(Wide value, Wide truth);

/// Whether the Toolkit's headers are there for CUB, libcu++ and cuRAND.
inline bool has_cuda_libraries() {
    TestKernel kernel("k.cu",
                      "__global__ void k(int* y) {\n#if __has_include(<cub/version.cuh>) && "
                      "__has_include(<curand_kernel.h>)\n*y = 1;\n#endif\n}");
    std::vector<int> found(1);
    kernel.run(grid({1}, {1}), found);
    return found[0] == 1;
}

} // namespace ulpbench::engine
