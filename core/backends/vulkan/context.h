// Vulkan 1.1 or later: one logical device with its queue, its memory and its shaders.
#pragma once

#include "core/backends/device.h"
#include "core/languages/glsl/spirv.h"

#include <vulkan/vulkan.h>

namespace ulpbench::vulkan {

/// Throws `unsupported` for a lack of memory, and `driver` for any other failure, or if a
/// validation layer has reported an error since the last check.
void check(VkResult result, std::string_view call);

/// The instance, made when it is first asked for. Throws `no_device` if there is no driver.
VkInstance instance();

/// The items that Vulkan gives in two calls, the first of which counts them.
template <class Item, class List>
std::vector<Item> listed(List list) {
    std::uint32_t count = 0;
    list(&count, static_cast<Item*>(nullptr));
    std::vector<Item> items(count);
    list(&count, items.data());
    return items;
}

template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// What a device has, as the chain of structs that also switches it all on.
struct Features {
    explicit Features(VkPhysicalDevice device);
    Features(const Features&) = delete;
    Features& operator=(const Features&) = delete;

    /// Whether a shader may declare it. Its instructions can need more.
    bool has(spv::Capability capability) const;
    /// `adds_floats` tells a sum of floats from their loads, stores and exchanges.
    bool has_atomics(ElementType type, bool is_shared, bool adds_floats) const;

    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
    VkPhysicalDeviceSubgroupProperties sub_groups{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceMaintenance3Properties allocations{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES};
    VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceMemoryProperties memory{};

    VkPhysicalDeviceFeatures2 core{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    VkPhysicalDeviceVulkan11Features of_1_1{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
    VkPhysicalDeviceVulkan12Features of_1_2{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceVulkan13Features of_1_3{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceShaderAtomicFloatFeaturesEXT float_atomics{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT};
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR};
    std::vector<const char*> extensions;

    std::optional<std::uint32_t> queue_family; ///< The first that computes.
    std::uint32_t timestamp_bits = 0;

    const VkPhysicalDeviceLimits& limits() const { return properties.properties.limits; }
    /// 2 for Vulkan 1.2.
    std::uint32_t minor_version() const {
        return VK_API_VERSION_MINOR(properties.properties.apiVersion);
    }
};

class Context {
public:
    Context(DeviceInfo described, VkPhysicalDevice physical);

    /// Makes an object of this device, such as `make(vkCreateFence, vkDestroyFence, settings)`.
    template <class Handle, class Settings>
    Owned<Handle> make(VkResult (*create)(VkDevice, const Settings*, const VkAllocationCallbacks*,
                                          Handle*),
                       void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                       const Settings& settings) const {
        Handle handle{};
        check(create(device.get(), &settings, nullptr, &handle), "making an object");
        return own(handle, destroy);
    }

    template <class Handle>
    Owned<Handle> own(Handle handle,
                      void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) const {
        return {handle,
                [owner = device, destroy](Handle old) { destroy(owner.get(), old, nullptr); }};
    }

    /// Runs what `record` records, after all earlier work, and waits for it. Returns the seconds
    /// from the submission to the end of the wait.
    double submit(const std::function<void(VkCommandBuffer)>& record);

    DeviceInfo info;
    Features features;
    Owned<VkDevice> device;

private:
    VkQueue queue_{};
    Owned<VkCommandPool> pool_;
    VkCommandBuffer commands_{};
};

/// Makes all that comes after it wait for all that came before, and see its writes.
void record_barrier(VkCommandBuffer commands);

/// A buffer with memory of its own.
struct Allocation {
    Allocation(Context& context, std::size_t bytes, bool for_host);

    Owned<VkDeviceMemory> memory;
    Owned<VkBuffer> buffer;
    std::span<std::byte> mapped; ///< Only for the host.
};

/// A shader gets a range of it, and the guard zones are the rest.
class GuardedBuffer : public Buffer {
public:
    /// All transfers pass through `staging`.
    GuardedBuffer(Context& context, const Allocation& staging, std::size_t bytes,
                  std::size_t guard_bytes);

    void write(std::ptrdiff_t offset, std::span<const std::byte> bytes) override;
    void read(std::ptrdiff_t offset, std::span<std::byte> bytes) override;
    void copy_from(Buffer& other) override;

    std::size_t size() const { return bytes_; }
    /// A driver may drop writes past the range. With the guard zone in it, they are seen.
    VkDescriptorBufferInfo range(bool with_guard, std::size_t most_bytes) const;

private:
    void copy(VkBuffer from, VkBuffer to, VkBufferCopy range);

    Context& context_;
    const Allocation& staging_;
    std::size_t bytes_;
    std::size_t guard_bytes_;
    Allocation whole_;
};

std::unique_ptr<Program> compile_program(Context& context, const BuildRequest& request);

} // namespace ulpbench::vulkan
