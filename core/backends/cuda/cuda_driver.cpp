#include "core/backends/cuda/libraries.h"
#include "core/backends/driver.h"
#include "core/backends/support.h"
#include "core/base/process.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench::cuda {
namespace {

/// A worker serves one GPU at a time from one thread, so its context stays current.
class CudaDevice : public Device {
public:
    CudaDevice(const DriverApi& api, const Nvrtc& nvrtc, const DeviceInfo& info, std::size_t cache)
        : context_{api, nvrtc, info, {api, nvrtc, info.cuda_arch}}, cache_bytes_(cache) {}

    const DeviceInfo& info() const override { return context_.info; }

    std::unique_ptr<Program> build(const BuildRequest& request) override {
        return request.language->traits().is_host_code
                   ? offload_program(context_.info, request)
                   : load_program(context_,
                                  context_.nvrtc.compile(request, context_.info.cuda_arch));
    }

    std::unique_ptr<Program> load_ptx(const std::string& text,
                                      const std::vector<std::string>& entries) override {
        Cubin cubin{.image = text};
        for (const std::string& entry : entries) {
            cubin.kernels.push_back({entry});
        }
        return load_program(context_, std::move(cubin));
    }

    std::unique_ptr<Program> library(Routine routine, Precision precision) override {
        return gpu_library(context_, routine, precision);
    }

    std::unique_ptr<Buffer> allocate(std::size_t bytes, std::size_t guard_bytes) override {
        return std::make_unique<cuda::Memory>(context_.api, bytes, guard_bytes);
    }

    std::function<double()> energy_counter() override { return open_energy_counter(context_.api); }

    void flush_cache() override {
        if (!filler_) {
            filler_.emplace(context_.api, 2 * cache_bytes_, 0);
        }
        filler_->clear();
    }

private:
    Context context_;
    std::size_t cache_bytes_;
    std::optional<cuda::Memory> filler_;
};

DriverApi open_driver_library() {
    try {
        return {};
    } catch (const Error& failure) {
        throw Error(ErrorCode::no_device,
                    fmt::format("there is no NVIDIA driver ({})", failure.what()));
    }
}

class CudaDriver : public LoadedDriver {
public:
    CudaDriver() : api_(open_driver_library()) {
        const CUresult result = api_.cuInit(0);
        if (result == CUDA_ERROR_STUB_LIBRARY) {
            throw Error(ErrorCode::driver,
                        fmt::format("{} is the Toolkit's link stub, not a driver (CUDA error 34); "
                                    "take its folder off the library path",
                                    api_.library.path()));
        }
        if (result == CUDA_ERROR_NO_DEVICE) {
            const auto visible = environment_variable("CUDA_VISIBLE_DEVICES");
            throw Error(ErrorCode::no_device,
                        "the NVIDIA driver sees no GPU (CUDA error 100)" +
                            (visible ? "; CUDA_VISIBLE_DEVICES is '" + *visible + "'" : ""));
        }
        api_.check(result);
        try {
            nvrtc_.emplace();
        } catch (const Error& failure) {
            no_compiler_ =
                fmt::format("NVRTC is missing; install the CUDA Toolkit ({})", failure.what());
        }
    }

    std::vector<DeviceInfo> devices() override {
        int count = 0;
        api_.check(api_.cuDeviceGetCount(&count));
        std::vector<DeviceInfo> infos;
        infos.reserve(count);
        for (int index = 0; index < count; ++index) {
            infos.push_back(describe_device(handle(index)));
        }
        return infos;
    }

    std::unique_ptr<Device> open(const DeviceInfo& info) override {
        const CUdevice device = handle(static_cast<int>(info.index));
        CUcontext context = nullptr;
        api_.check(api_.cuDevicePrimaryCtxRetain(&context, device));
        api_.check(api_.cuCtxSetCurrent(context));
        if (!nvrtc_) {
            throw Error(ErrorCode::unsupported, no_compiler_);
        }
        try {
            return std::make_unique<CudaDevice>(
                api_, *nvrtc_, info, attribute(device, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE));
        } catch (const Error& failure) {
            // The timer's gate is the first code that the driver gets from NVRTC.
            const std::optional<int> major = cuda_driver_major();
            if (!major || nvrtc_->major_version() <= *major) {
                throw;
            }
            throw Error(ErrorCode::unsupported,
                        fmt::format("{0} is too new for a driver of CUDA {1}; update the driver, "
                                    "or install version {1} of the CUDA Toolkit ({2})",
                                    nvrtc_->version(), *major, failure.what()));
        }
    }

private:
    CUdevice handle(int index) const {
        CUdevice device = 0;
        api_.check(api_.cuDeviceGet(&device, index));
        return device;
    }

    int attribute(CUdevice device, CUdevice_attribute which) const {
        int value = 0;
        api_.check(api_.cuDeviceGetAttribute(&value, which, device));
        return value;
    }

    std::string why_unusable(int architecture) const {
        if (!nvrtc_) {
            return no_compiler_;
        }
        const std::vector<int> known = nvrtc_->architectures();
        if (contains(known, architecture)) {
            return {};
        }
        return fmt::format("{} does not compile for sm_{}; install {} NVRTC", nvrtc_->version(),
                           architecture, architecture < known.front() ? "an older" : "a newer");
    }

    /// The library's file name ends in the version of the driver's release.
    std::string driver_version() const {
        int cuda = 0;
        api_.check(api_.cuDriverGetVersion(&cuda));
        const std::string file = std::filesystem::weakly_canonical(api_.library.path()).filename();
        return fmt::format("{} (CUDA {}.{})", file.substr(file.find(".so.") + 4), cuda / 1000,
                           cuda % 1000 / 10);
    }

    DeviceInfo describe_device(CUdevice device) const {
        const auto get = [&](CUdevice_attribute which) { return attribute(device, which); };
        DeviceInfo info;
        std::array<char, 256> name{};
        api_.check(api_.cuDeviceGetName(name.data(), name.size(), device));
        api_.check(api_.cuDeviceTotalMem(&info.memory_bytes, device));
        info.kind = DeviceKind::gpu;
        info.name = name.data();
        info.platform = "CUDA";
        info.driver_version = driver_version();
        info.compiler = nvrtc_ ? nvrtc_->version() : "";
        info.precisions = {all_precisions.begin(), all_precisions.end()};
        info.max_buffer_bytes = info.memory_bytes;
        info.local_bytes = get(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
        info.max_group = get(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
        info.units = get(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
        info.cuda_arch = 10 * get(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                         get(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
        info.warp_size = get(CU_DEVICE_ATTRIBUTE_WARP_SIZE);
        info.unusable = why_unusable(info.cuda_arch);
        info.details = {
            {"Compute capability", fmt::format("{}.{}", info.cuda_arch / 10, info.cuda_arch % 10)},
            {"Clock", fmt::format("{} MHz", get(CU_DEVICE_ATTRIBUTE_CLOCK_RATE) / 1000)},
            {"L2 cache", format_bytes(get(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE))},
            {"Constant memory", format_bytes(get(CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY))},
            {"Registers a block", std::to_string(get(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK))},
            {"f32 to f64 rate",
             std::to_string(get(CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO))}};
        return info;
    }

    DriverApi api_;
    std::optional<Nvrtc> nvrtc_;
    std::string no_compiler_;
};

} // namespace
} // namespace ulpbench::cuda

ulpbench::LoadedDriver* ulpbench_load_driver() {
    return new ulpbench::cuda::CudaDriver;
}
