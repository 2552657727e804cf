#include "core/backends/vulkan/context.h"

#include "core/base/clock.h"

#include <fmt/format.h>

namespace ulpbench::vulkan {
namespace {

/// The first since the last check. Layers report on the thread that made the call.
thread_local std::string validation_error;

VkBool32 note_error(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                    VkDebugUtilsMessageTypeFlagsEXT /*kind*/,
                    const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
    if (validation_error.empty()) {
        validation_error = data->pMessage;
    }
    return VK_FALSE;
}

bool has_extension(const std::vector<VkExtensionProperties>& all, std::string_view name) {
    return std::ranges::any_of(all, [&](const auto& one) { return one.extensionName == name; });
}

VkInstance make_instance() {
    const bool can_report =
        has_extension(listed<VkExtensionProperties>([](auto* count, auto* items) {
                          vkEnumerateInstanceExtensionProperties(nullptr, count, items);
                      }),
                      VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    const char* const extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pApplicationName = "Ulpbench",
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo settings{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application,
                                        .enabledExtensionCount = can_report ? 1U : 0U,
                                        .ppEnabledExtensionNames = &extension};
    VkInstance made{};
    const VkResult result = vkCreateInstance(&settings, nullptr, &made);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
        throw Error(ErrorCode::no_device, "the Vulkan loader finds no driver");
    }
    check(result, "vkCreateInstance");
    if (can_report) {
        const VkDebugUtilsMessengerCreateInfoEXT reports{
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
            .pfnUserCallback = note_error};
        VkDebugUtilsMessengerEXT messenger{};
        reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(vkGetInstanceProcAddr(
            made, "vkCreateDebugUtilsMessengerEXT"))(made, &reports, nullptr, &messenger);
    }
    return made;
}

template <class First, class Next>
void chain(First& first, Next& next) {
    next.pNext = std::exchange(first.pNext, &next);
}

} // namespace

void check(VkResult result, std::string_view call) {
    if (!validation_error.empty()) {
        throw Error(ErrorCode::driver, std::exchange(validation_error, {}));
    }
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        throw Error(ErrorCode::unsupported, "the device or its driver is out of memory");
    }
    if (result == VK_ERROR_DEVICE_LOST) {
        throw Error(ErrorCode::driver, "the device was lost, as it is after a bad access or a "
                                       "shader that runs too long (VK_ERROR_DEVICE_LOST)");
    }
    if (result < 0) {
        throw Error(ErrorCode::driver,
                    fmt::format("{} failed with Vulkan error {}", call, static_cast<int>(result)));
    }
}

VkInstance instance() {
    static VkInstance only = make_instance();
    return only;
}

Features::Features(VkPhysicalDevice device) {
    vkGetPhysicalDeviceProperties(device, &properties.properties);
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    if (minor_version() < 1) {
        return;
    }
    chain(properties, sub_groups);
    chain(properties, allocations);
    if (minor_version() >= 2) {
        chain(properties, driver);
        chain(core, of_1_1);
        chain(core, of_1_2);
    }
    if (minor_version() >= 3) {
        chain(core, of_1_3);
    }
    const auto offered = listed<VkExtensionProperties>([&](auto* count, auto* items) {
        vkEnumerateDeviceExtensionProperties(device, nullptr, count, items);
    });
    if (has_extension(offered, VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME)) {
        extensions.push_back(VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME);
        chain(core, float_atomics);
    }
    if (has_extension(offered, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME)) {
        extensions.push_back(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
        chain(core, statistics);
    }
    vkGetPhysicalDeviceProperties2(device, &properties);
    vkGetPhysicalDeviceFeatures2(device, &core);
    // Its checks take time, and would hide a shader's bad accesses.
    core.features.robustBufferAccess = VK_FALSE;

    const auto families = listed<VkQueueFamilyProperties>([&](auto* count, auto* items) {
        vkGetPhysicalDeviceQueueFamilyProperties(device, count, items);
    });
    for (std::uint32_t index = 0; index < families.size() && !queue_family; ++index) {
        if ((families[index].queueFlags & VK_QUEUE_COMPUTE_BIT) != 0) {
            queue_family = index;
            timestamp_bits = families[index].timestampValidBits;
        }
    }
}

bool Features::has(spv::Capability capability) const {
    using namespace spv;
    if (capability >= CapabilityGroupNonUniform && capability <= CapabilityGroupNonUniformQuad) {
        return (sub_groups.supportedOperations >> (capability - CapabilityGroupNonUniform) & 1) !=
               0;
    }
    // clang-format off
    switch (capability) {
    case CapabilityShader: case CapabilityMatrix: return true;
    case CapabilityFloat64: return core.features.shaderFloat64;
    case CapabilityInt64: return core.features.shaderInt64;
    case CapabilityInt16: return core.features.shaderInt16;
    case CapabilityFloat16: return of_1_2.shaderFloat16;
    case CapabilityInt8: return of_1_2.shaderInt8;
    case CapabilityInt64Atomics: return of_1_2.shaderBufferInt64Atomics || of_1_2.shaderSharedInt64Atomics;
    case CapabilityStorageBuffer16BitAccess: return of_1_1.storageBuffer16BitAccess;
    case CapabilityUniformAndStorageBuffer16BitAccess: return of_1_1.uniformAndStorageBuffer16BitAccess;
    case CapabilityStoragePushConstant16: return of_1_1.storagePushConstant16;
    case CapabilityStorageBuffer8BitAccess: return of_1_2.storageBuffer8BitAccess;
    case CapabilityUniformAndStorageBuffer8BitAccess: return of_1_2.uniformAndStorageBuffer8BitAccess;
    case CapabilityStoragePushConstant8: return of_1_2.storagePushConstant8;
    case CapabilityVulkanMemoryModel: return of_1_2.vulkanMemoryModel;
    case CapabilityVulkanMemoryModelDeviceScope: return of_1_2.vulkanMemoryModelDeviceScope;
    case CapabilityAtomicFloat32AddEXT: return float_atomics.shaderBufferFloat32AtomicAdd || float_atomics.shaderSharedFloat32AtomicAdd;
    case CapabilityAtomicFloat64AddEXT: return float_atomics.shaderBufferFloat64AtomicAdd || float_atomics.shaderSharedFloat64AtomicAdd;
    default: return false;
    }
    // clang-format on
}

bool Features::has_atomics(ElementType type, bool is_shared, bool adds_floats) const {
    const auto where = [&](VkBool32 in_buffer, VkBool32 in_shared) {
        return (is_shared ? in_shared : in_buffer) != VK_FALSE;
    };
    const VkPhysicalDeviceShaderAtomicFloatFeaturesEXT& floats = float_atomics;
    switch (type) {
    case ElementType::i32:
    case ElementType::u32:
        return true;
    case ElementType::i64:
    case ElementType::u64:
        return where(of_1_2.shaderBufferInt64Atomics, of_1_2.shaderSharedInt64Atomics);
    case ElementType::f32:
        return adds_floats
                   ? where(floats.shaderBufferFloat32AtomicAdd, floats.shaderSharedFloat32AtomicAdd)
                   : where(floats.shaderBufferFloat32Atomics, floats.shaderSharedFloat32Atomics);
    case ElementType::f64:
        return adds_floats
                   ? where(floats.shaderBufferFloat64AtomicAdd, floats.shaderSharedFloat64AtomicAdd)
                   : where(floats.shaderBufferFloat64Atomics, floats.shaderSharedFloat64Atomics);
    default:
        return false;
    }
}

Context::Context(DeviceInfo described, VkPhysicalDevice physical)
    : info(std::move(described)), features(physical) {
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = features.queue_family.value(),
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo settings{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .pNext = &features.core,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue,
                                      .enabledExtensionCount =
                                          static_cast<std::uint32_t>(features.extensions.size()),
                                      .ppEnabledExtensionNames = features.extensions.data()};
    VkDevice made{};
    check(vkCreateDevice(physical, &settings, nullptr, &made), "vkCreateDevice");
    device = {made, [](VkDevice old) { vkDestroyDevice(old, nullptr); }};
    vkGetDeviceQueue(made, queue.queueFamilyIndex, 0, &queue_);
    pool_ = make(vkCreateCommandPool, vkDestroyCommandPool,
                 {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                  .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                  .queueFamilyIndex = queue.queueFamilyIndex});
    const VkCommandBufferAllocateInfo one{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = pool_.get(),
                                          .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(made, &one, &commands_), "vkAllocateCommandBuffers");
}

void record_barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                  .dstAccessMask =
                                      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &barrier, 0, nullptr, 0, nullptr);
}

double Context::submit(const std::function<void(VkCommandBuffer)>& record) {
    const VkCommandBufferBeginInfo once{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(commands_, &once), "vkBeginCommandBuffer");
    record(commands_);
    record_barrier(commands_);
    check(vkEndCommandBuffer(commands_), "vkEndCommandBuffer");
    const VkSubmitInfo work{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands_};
    const Stopwatch watch;
    check(vkQueueSubmit(queue_, 1, &work, VK_NULL_HANDLE), "vkQueueSubmit");
    check(vkQueueWaitIdle(queue_), "vkQueueWaitIdle");
    return watch.seconds();
}

} // namespace ulpbench::vulkan
