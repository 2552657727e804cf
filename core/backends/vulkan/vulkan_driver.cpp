#include "core/backends/device_call.h"
#include "core/backends/driver.h"
#include "core/backends/vulkan/clocks.h"
#include "core/backends/vulkan/context.h"
#include "core/base/machine.h"
#include "core/base/text.h"
#include "core/languages/glsl/shaderc.h"

#include <fmt/format.h>

namespace ulpbench::vulkan {
namespace {

constexpr std::size_t staging_bytes = std::size_t{16} << 20;

class VulkanDevice : public Device {
public:
    VulkanDevice(const DeviceInfo& info, VkPhysicalDevice device)
        : context_(info, device), staging_(context_, staging_bytes, true) {}

    const DeviceInfo& info() const override { return context_.info; }

    std::unique_ptr<Program> build(const BuildRequest& request) override {
        return compile_program(context_, request);
    }

    std::unique_ptr<Buffer> allocate(std::size_t bytes, std::size_t guard_bytes) override {
        return std::make_unique<GuardedBuffer>(context_, staging_, bytes, guard_bytes);
    }

    /// Vulkan does not tell the size of a cache. The largest GPUs' have about half of this.
    void flush_cache() override {
        if (!filler_) {
            filler_.emplace(context_, std::min(std::size_t{256} << 20, info().memory_bytes / 8),
                            false);
        }
        context_.submit([&](VkCommandBuffer commands) {
            vkCmdFillBuffer(commands, filler_->buffer.get(), 0, VK_WHOLE_SIZE, 0);
        });
    }

    void raise_clocks() override {
        if (info().kind == DeviceKind::cpu) {
            return;
        }
        if (!clocks_) {
            clocks_.emplace(*this);
        }
        clocks_->raise();
    }

private:
    Context context_;
    Allocation staging_;
    std::optional<Allocation> filler_;
    std::optional<ClockKeeper> clocks_;
};

std::size_t device_memory_bytes(const VkPhysicalDeviceMemoryProperties& memory) {
    std::size_t bytes = 0;
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount)) {
        bytes =
            std::max(bytes, (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0 ? heap.size : 0);
    }
    return bytes;
}

DeviceInfo describe_device(VkPhysicalDevice device) {
    const Features features(device);
    const VkPhysicalDeviceProperties& properties = features.properties.properties;
    const VkPhysicalDeviceLimits& limits = features.limits();
    const bool names_driver = features.minor_version() >= 2;
    DeviceInfo info;
    info.kind = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU     ? DeviceKind::cpu
                : properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_OTHER ? DeviceKind::accelerator
                                                                         : DeviceKind::gpu;
    info.name = properties.deviceName;
    info.platform =
        names_driver ? fmt::format("Vulkan ({})", features.driver.driverName) : "Vulkan";
    info.driver_version =
        names_driver ? features.driver.driverInfo : std::to_string(properties.driverVersion);
    info.compiler = "shaderc";
    if (features.has(spv::CapabilityFloat16) &&
        features.has(spv::CapabilityStorageBuffer16BitAccess)) {
        info.precisions.push_back(Precision::f16);
    }
    info.precisions.push_back(Precision::f32);
    if (features.has(spv::CapabilityFloat64)) {
        info.precisions.push_back(Precision::f64);
    }
    info.memory_bytes = device_memory_bytes(features.memory);
    info.max_buffer_bytes = std::min<std::size_t>(limits.maxStorageBufferRange,
                                                  features.allocations.maxMemoryAllocationSize -
                                                      2 * DeviceCall::default_guard_bytes);
    info.local_bytes = limits.maxComputeSharedMemorySize;
    info.max_group = limits.maxComputeWorkGroupInvocations;
    // Vulkan does not count a GPU's units.
    info.units = info.kind == DeviceKind::cpu ? core_count() : 0;
    info.warp_size = features.sub_groups.subgroupSize;
    info.unusable = features.minor_version() < 1 ? "its driver has only Vulkan 1.0"
                    : !features.queue_family     ? "it has no queue that computes"
                    : !glsl::has_shaderc()
                        ? "Ulpbench was built without shaderc, which compiles GLSL"
                        : "";
    info.details = {{"Version", fmt::format("Vulkan 1.{}.{}", features.minor_version(),
                                            VK_API_VERSION_PATCH(properties.apiVersion))},
                    {"Sub-group", format_count(info.warp_size, "lane")},
                    {"Largest group by axis",
                     fmt::format("{}", fmt::join(limits.maxComputeWorkGroupSize, " x "))},
                    {"Most groups by axis",
                     fmt::format("{}", fmt::join(limits.maxComputeWorkGroupCount, " x "))},
                    {"Push constants", format_bytes(limits.maxPushConstantsSize)},
                    {"Atomic sums of floats",
                     features.has_atomics(ElementType::f32, false, true) ? "yes" : "no"}};
    return info;
}

class VulkanDriver : public LoadedDriver {
public:
    VulkanDriver()
        : devices_(listed<VkPhysicalDevice>([](auto* count, auto* items) {
              vkEnumeratePhysicalDevices(instance(), count, items);
          })) {
        if (devices_.empty()) {
            throw Error(ErrorCode::no_device, "no Vulkan driver finds a device");
        }
    }

    std::vector<DeviceInfo> devices() override {
        std::vector<DeviceInfo> infos;
        std::ranges::transform(devices_, std::back_inserter(infos), describe_device);
        return infos;
    }

    std::unique_ptr<Device> open(const DeviceInfo& device) override {
        return std::make_unique<VulkanDevice>(device, devices_.at(device.index));
    }

private:
    std::vector<VkPhysicalDevice> devices_;
};

} // namespace
} // namespace ulpbench::vulkan

ulpbench::LoadedDriver* ulpbench_load_driver() {
    return new ulpbench::vulkan::VulkanDriver;
}
