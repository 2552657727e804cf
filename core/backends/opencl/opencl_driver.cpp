#include "core/backends/driver.h"
#include "core/backends/opencl/context.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench::opencl {
namespace {

class OpenClDevice : public Device {
public:
    OpenClDevice(DeviceInfo info, const cl::Device& device)
        : context_{std::move(info), device, cl::Context(device)} {
        context_.queue = cl::CommandQueue(context_.context, device, CL_QUEUE_PROFILING_ENABLE);
    }

    const DeviceInfo& info() const override { return context_.info; }

    std::unique_ptr<Program> build(const BuildRequest& request) override {
        return compile_program(context_, request);
    }

    std::unique_ptr<Program> library(Routine /*gemm*/, Precision precision) override {
        return clblast_gemm(context_, precision);
    }

    std::unique_ptr<Buffer> allocate(std::size_t bytes, std::size_t guard_bytes) override {
        return allocate_buffer(context_, bytes, guard_bytes);
    }

    std::unique_ptr<Buffer> allocate_image(const Shape& shape) override {
        return opencl::allocate_image(context_, shape);
    }

    /// Drivers understate their caches (NVIDIA's reports only the first level), hence the floor.
    void flush_cache() override {
        if (!filler_[0]) {
            const std::size_t cache =
                checked([&] { return context_.device.getInfo<CL_DEVICE_GLOBAL_MEM_CACHE_SIZE>(); });
            const std::size_t bytes =
                std::min(std::max(cache, std::size_t{128} << 20), info().max_buffer_bytes / 4);
            filler_ = {allocate(bytes, 0), allocate(bytes, 0)};
            filler_[0]->write(0, std::vector<std::byte>(bytes));
        }
        filler_[1]->copy_from(*filler_[0]);
    }

private:
    Context context_;
    std::array<std::unique_ptr<Buffer>, 2> filler_;
};

DeviceKind kind_of(cl_device_type type) {
    // A simulator claims every type, and is neither the processor nor a real GPU.
    return (type & CL_DEVICE_TYPE_ACCELERATOR) != 0 ? DeviceKind::accelerator
           : (type & CL_DEVICE_TYPE_CPU) != 0       ? DeviceKind::cpu
           : (type & CL_DEVICE_TYPE_GPU) != 0       ? DeviceKind::gpu
                                                    : DeviceKind::custom;
}

std::string why_unusable(const cl::Device& device, DeviceKind kind) {
    if (device.getInfo<CL_DEVICE_AVAILABLE>() == CL_FALSE) {
        return "its driver says that it is not available";
    }
    if (kind != DeviceKind::custom && device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() != CL_FALSE) {
        return {};
    }
    std::string kernels;
    if (device.getInfo<CL_DEVICE_VERSION>() >= "OpenCL 1.2") {
        kernels = device.getInfo<CL_DEVICE_BUILT_IN_KERNELS>();
    }
    return fmt::format("{}, so it cannot run source; its built-in kernels: {}",
                       kind == DeviceKind::custom ? "it is a custom device" : "it has no compiler",
                       kernels.empty() ? "none"
                                       : fmt::format("{}", fmt::join(split(kernels, ';'), ", ")));
}

DeviceInfo describe_device(const cl::Platform& platform, const cl::Device& device) {
    const auto bytes = [](cl_ulong count) { return format_bytes(static_cast<double>(count)); };
    DeviceInfo info;
    info.kind = kind_of(device.getInfo<CL_DEVICE_TYPE>());
    info.name = trimmed(device.getInfo<CL_DEVICE_NAME>());
    info.platform = platform.getInfo<CL_PLATFORM_NAME>();
    info.driver_version = device.getInfo<CL_DRIVER_VERSION>();
    info.memory_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
    info.max_buffer_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    info.local_bytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    info.max_group = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>();
    info.units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    info.unusable = why_unusable(device, info.kind);
    if (info.unusable.empty()) {
        info.compiler = trimmed(device.getInfo<CL_DEVICE_OPENCL_C_VERSION>());
    }
    const std::vector<std::string> extensions = split(device.getInfo<CL_DEVICE_EXTENSIONS>(), ' ');
    info.precisions = {Precision::bf16, Precision::f16, Precision::f32};
    info.storage_only = {Precision::bf16};
    if (!contains(extensions, "cl_khr_fp16")) {
        info.storage_only.push_back(Precision::f16);
    }
    if (contains(extensions, "cl_khr_fp64")) {
        info.precisions.push_back(Precision::f64);
    }
    const bool subnormals = (device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_DENORM) != 0;
    info.details = {
        {"Vendor", device.getInfo<CL_DEVICE_VENDOR>()},
        {"Version", device.getInfo<CL_DEVICE_VERSION>()},
        {"Clock", fmt::format("{} MHz", device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>())},
        {"Largest group by axis", format_shape(device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>())},
        {"Constant memory", bytes(device.getInfo<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>())},
        {"Cache", bytes(device.getInfo<CL_DEVICE_GLOBAL_MEM_CACHE_SIZE>())},
        {"Images", device.getInfo<CL_DEVICE_IMAGE_SUPPORT>() != CL_FALSE ? "yes" : "no"},
        {"f32 subnormals", subnormals ? "yes" : "no"},
        {"Extensions", fmt::format("{}", fmt::join(extensions, " "))}};
    return info;
}

class OpenClDriver : public LoadedDriver {
public:
    OpenClDriver() {
        std::vector<cl::Platform> platforms;
        try {
            cl::Platform::get(&platforms);
        } catch (const cl::Error& failure) {
            throw Error(ErrorCode::no_device,
                        fmt::format("the library loads but offers no platform (OpenCL error {})",
                                    failure.err()));
        }
        for (const cl::Platform& platform : platforms) {
            std::vector<cl::Device> devices;
            platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
            if (platform.getInfo<CL_PLATFORM_VERSION>() >= "OpenCL 1.2") {
                add_custom_devices(platform, devices);
            }
            for (const cl::Device& device : devices) {
                infos_.push_back(describe_device(platform, device));
                devices_.push_back(device);
            }
        }
        if (devices_.empty()) {
            throw Error(ErrorCode::no_device,
                        platforms.empty() ? "the library offers no platform"
                                          : fmt::format("the platform {} has no devices",
                                                        platforms[0].getInfo<CL_PLATFORM_NAME>()));
        }
    }

    std::vector<DeviceInfo> devices() override { return infos_; }

    std::unique_ptr<Device> open(const DeviceInfo& device) override {
        return checked(
            [&] { return std::make_unique<OpenClDevice>(device, devices_.at(device.index)); });
    }

private:
    /// "All" leaves them out, by the specification.
    static void add_custom_devices(const cl::Platform& platform, std::vector<cl::Device>& devices) {
        std::array<cl_device_id, 64> custom{};
        cl_uint count = 0;
        if (clGetDeviceIDs(platform(), CL_DEVICE_TYPE_CUSTOM, custom.size(), custom.data(),
                           &count) != CL_SUCCESS) {
            return;
        }
        for (cl_device_id id :
             std::span(custom).first(std::min<std::size_t>(count, custom.size()))) {
            if (std::ranges::none_of(devices,
                                     [&](const cl::Device& known) { return known() == id; })) {
                devices.emplace_back(id);
            }
        }
    }

    std::vector<cl::Device> devices_;
    std::vector<DeviceInfo> infos_;
};

} // namespace
} // namespace ulpbench::opencl

ulpbench::LoadedDriver* ulpbench_load_driver() {
    return ulpbench::opencl::checked([] { return new ulpbench::opencl::OpenClDriver; });
}
