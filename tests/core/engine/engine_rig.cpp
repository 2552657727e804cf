#include "tests/core/engine/engine_rig.h"

#include "core/backends/driver.h"
#include "core/backends/host/host_code.h"
#include "core/base/process.h"
#include "core/base/text.h"
#include "core/languages/languages.h"

namespace ulpbench::engine {
namespace {

BuildRequest request_for(const std::string& file, const std::string& text,
                         const std::vector<std::string>& options) {
    return {.text = "#line 1 \"" + file + "\"\n" + text,
            .entries = {"k"},
            .options = options,
            .files = {{file, text}},
            .language = language_of(file)};
}

/// Drivers stay loaded, as they do in a worker.
Device* first_device(Backend backend, const std::string& library) {
    for (const Driver& driver : registered_drivers()) {
        if (driver.backend == backend &&
            lower_case(driver.library).find(library) != std::string::npos) {
            try {
                static auto& kept = *new std::vector<LoadedDriver*>;
                LoadedDriver* const loaded = kept.emplace_back(load_driver(driver).release());
                DeviceInfo info = loaded->devices().at(0);
                info.driver = driver;
                return loaded->open(info).release();
            } catch (const std::exception&) {
                return nullptr;
            }
        }
    }
    return nullptr;
}

std::string opencl_driver() {
    const std::string name = environment_variable("ULPBENCH_TEST_OPENCL").value_or("opencl:pocl");
    return name.substr(name.find(':') + 1);
}

} // namespace

Geometry grid(const std::vector<std::size_t>& global, const std::vector<std::size_t>& local,
              std::size_t shared_bytes) {
    Geometry geometry{
        .dimensions = global.size(), .local_given = true, .shared_bytes = shared_bytes};
    std::ranges::copy(global, geometry.global.begin());
    std::ranges::copy(local, geometry.local.begin());
    geometry.wanted = geometry.global;
    return geometry;
}

Device* real_opencl_device() {
    static Device* const device = first_device(Backend::opencl, opencl_driver());
    return device;
}

bool is_opencl_driver(std::string_view name) {
    return opencl_driver() == name;
}

Device* real_cuda_device() {
    static Device* const device = first_device(Backend::cuda, "");
    return device;
}

TestKernel::TestKernel(const std::string& file, const std::string& text, const Settings& settings,
                       const std::vector<std::string>& options)
    : device_(emulator()),
      program_(emulator().emulate(request_for(file, text, options), settings)) {}

TestKernel::TestKernel(Device& device, const std::string& file, const std::string& text,
                       const std::vector<std::string>& options)
    : device_(device), program_(device.build(request_for(file, text, options))) {}

BoundArgument TestKernel::upload(std::span<const std::byte> bytes, const Shape& image) {
    Buffer& buffer = *buffers_.emplace_back(image.empty() ? device_.allocate(bytes.size(), 16384)
                                                          : device_.allocate_image(image));
    sizes_.push_back(bytes.size());
    buffer.write(0, bytes);
    if (&device_ == &emulator()) {
        emulated().forget({static_cast<HostBuffer&>(buffer).data(), bytes.size()});
    }
    return {&buffer};
}

std::vector<Wide> TestKernel::wide(std::size_t buffer, ElementType type) {
    std::vector<Wide> values(sizes_.at(buffer) / size_of(type));
    emulated().read(static_cast<HostBuffer&>(*buffers_.at(buffer)).data(), size_of(type), type,
                    values);
    return values;
}

double relative_error(Wide value, Wide truth) {
    return value == truth ? 0 : std::abs(static_cast<double>((value - truth) / truth));
}

} // namespace ulpbench::engine
