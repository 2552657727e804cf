#include "core/backends/vulkan/pipeline.h"

#include "core/backends/support.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench::vulkan {
namespace {

VkDescriptorType type_of(const glsl::Binding& binding) {
    return binding.is_uniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                              : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

std::string describe_capability(spv::Capability capability) {
    using namespace spv;
    // clang-format off
    switch (capability) {
    case CapabilityFloat64: return "f64";
    case CapabilityFloat16: return "f16 arithmetic";
    case CapabilityInt64: return "64-bit integers";
    case CapabilityInt64Atomics: return "64-bit atomics";
    case CapabilityAtomicFloat32AddEXT: return "atomicAdd of floats";
    case CapabilityAtomicFloat64AddEXT: return "atomicAdd of doubles";
    case CapabilityGroupNonUniformShuffle: case CapabilityGroupNonUniformShuffleRelative: return "sub-group shuffles";
    case CapabilityGroupNonUniformClustered: return "clustered sub-group operations";
    default: return fmt::format("SPIR-V capability {}", static_cast<unsigned>(capability));
    }
    // clang-format on
}

/// What an instruction needs and the device lacks, or else nothing. Much of it has no capability.
std::string lack_for(const spirv::Instruction& one, const spirv::Module& module,
                     const Features& features) {
    using namespace spv;
    if (one.op == OpCapability) {
        const auto capability = static_cast<Capability>(one.operands[0]);
        return features.has(capability) ? "" : describe_capability(capability);
    }
    if ((one.op >= OpAtomicLoad && one.op <= OpAtomicXor) || one.op == OpAtomicFAddEXT) {
        const spirv::Words& pointer = module[module[one.operands[0]].type].operands;
        const bool is_shared = pointer[0] == StorageClassWorkgroup;
        const ElementType type = module.element_of(pointer[1]).value();
        return features.has_atomics(type, is_shared, one.op == OpAtomicFAddEXT)
                   ? ""
                   : fmt::format("{} of {} in {}",
                                 one.op == OpAtomicFAddEXT ? "atomicAdd" : "atomics", name_of(type),
                                 is_shared ? "shared memory" : "a buffer");
    }
    if (one.op >= OpGroupNonUniformElect && one.op <= OpGroupNonUniformQuadSwap &&
        features.of_1_2.shaderSubgroupExtendedTypes == VK_FALSE) {
        const auto type = module.element_of(
            one.op == OpGroupNonUniformAllEqual ? module[one.operands[1]].type : one.type);
        if (type && size_of(*type) != 4 && type != ElementType::f64) {
            return fmt::format("sub-group operations on {}", name_of(*type));
        }
    }
    const bool is_zeroed =
        one.op == OpVariable && one.operands[0] == StorageClassWorkgroup && one.operands.size() > 1;
    return is_zeroed && features.of_1_3.shaderZeroInitializeWorkgroupMemory == VK_FALSE
               ? "shared memory that starts as zeros"
               : "";
}

void require_at_most(std::size_t needed, std::size_t most, std::string_view what,
                     const DeviceInfo& device) {
    if (needed > most) {
        throw Error(ErrorCode::unsupported, fmt::format("the shader has {} {}, and {} allows {}",
                                                        needed, what, device.name, most));
    }
}

template <class Handle>
std::vector<Handle*> handles_of(const std::vector<std::shared_ptr<Handle>>& owners) {
    std::vector<Handle*> handles;
    std::ranges::transform(owners, std::back_inserter(handles),
                           [](const auto& one) { return one.get(); });
    return handles;
}

} // namespace

Pipeline::Pipeline(Context& context, Shader shader)
    : context_(context), shader_(std::move(shader)),
      push_bytes_((shader_.interface.push_bytes + 3) / 4 * 4) {
    require_features();
    make_layout();
    const spirv::Words& words = shader_.module->words();
    const auto code = context.make(vkCreateShaderModule, vkDestroyShaderModule,
                                   {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                    .codeSize = std::span(words).size_bytes(),
                                    .pCode = words.data()});
    const VkComputePipelineCreateInfo settings{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .flags = context.features.statistics.pipelineExecutableInfo != VK_FALSE
                     ? VkPipelineCreateFlags{VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR}
                     : 0,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = code.get(),
                  .pName = "main"},
        .layout = layout_.get()};
    VkPipeline made{};
    check(vkCreateComputePipelines(context.device.get(), VK_NULL_HANDLE, 1, &settings, nullptr,
                                   &made),
          "compiling the shader in the driver");
    pipeline_ = context.own(made, vkDestroyPipeline);
}

std::vector<std::string> Pipeline::statistics() const {
    std::vector<std::string> lines;
    if (context_.features.statistics.pipelineExecutableInfo == VK_FALSE) {
        return lines;
    }
    VkDevice device = context_.device.get();
    const auto ask = reinterpret_cast<PFN_vkGetPipelineExecutableStatisticsKHR>(
        vkGetDeviceProcAddr(device, "vkGetPipelineExecutableStatisticsKHR"));
    const VkPipelineExecutableInfoKHR which{.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                                            .pipeline = pipeline_.get()};
    std::uint32_t count = 0;
    ask(device, &which, &count, nullptr);
    std::vector<VkPipelineExecutableStatisticKHR> all(
        count, {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR});
    check(ask(device, &which, &count, all.data()), "vkGetPipelineExecutableStatisticsKHR");
    for (const VkPipelineExecutableStatisticKHR& one : all) {
        if (one.format == VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR ||
            one.format == VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR) {
            // NVIDIA's driver leaves stray bits in the upper half.
            lines.push_back(
                fmt::format("{} {}", one.name, static_cast<std::uint32_t>(one.value.u64)));
        }
    }
    return lines;
}

/// A driver need not refuse what it lacks: it may crash, or compute something else.
void Pipeline::require_features() const {
    const Features& features = context_.features;
    const DeviceInfo& device = context_.info;
    for (const spirv::Instruction& one : shader_.module->instructions()) {
        if (const std::string lack = lack_for(one, *shader_.module, features); !lack.empty()) {
            throw Error(
                ErrorCode::unsupported,
                fmt::format("the shader needs {}, which cannot be had on {}", lack, device.name));
        }
    }
    const std::uint32_t spirv_minor = shader_.module->words().at(1) >> 8 & 0xFF;
    if (features.minor_version() < (spirv_minor > 5 ? 3U : spirv_minor > 3 ? 2U : 1U)) {
        throw Error(ErrorCode::unsupported,
                    fmt::format("--target-env asks for more than Vulkan 1.{}, which {} has",
                                features.minor_version(), device.name));
    }
    const VkPhysicalDeviceLimits& limits = features.limits();
    const glsl::ShaderInterface& interface = shader_.interface;
    const spirv::GroupSize group = shader_.module->group();
    require_local_memory(device, interface.shared_bytes);
    require_at_most(group[0] * group[1] * group[2], device.max_group, "work-items in a group",
                    device);
    for (std::size_t axis = 0; axis < group.size(); ++axis) {
        require_at_most(group.at(axis), limits.maxComputeWorkGroupSize[axis],
                        "work-items along one axis of a group", device);
    }
    require_at_most(push_bytes_, limits.maxPushConstantsSize, "bytes of push constants", device);
    const std::size_t uniforms =
        std::ranges::count(interface.bindings, true, &glsl::Binding::is_uniform);
    require_at_most(uniforms, limits.maxPerStageDescriptorUniformBuffers, "uniform blocks", device);
    require_at_most(interface.bindings.size() - uniforms,
                    limits.maxPerStageDescriptorStorageBuffers, "buffers", device);
    require_at_most(interface.bindings.empty() ? 0 : interface.bindings.back().set + 1,
                    limits.maxBoundDescriptorSets, "descriptor sets", device);
}

void Pipeline::make_layout() {
    std::vector<std::vector<VkDescriptorSetLayoutBinding>> sets;
    for (const glsl::Binding& binding : shader_.interface.bindings) {
        sets.resize(binding.set + 1);
        sets.back().push_back({binding.number, type_of(binding), 1, VK_SHADER_STAGE_COMPUTE_BIT});
    }
    for (const auto& set : sets) {
        set_layouts_.push_back(
            context_.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                          {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                           .bindingCount = static_cast<std::uint32_t>(set.size()),
                           .pBindings = set.data()}));
    }
    const std::vector<VkDescriptorSetLayout> layouts = handles_of(set_layouts_);
    const VkPushConstantRange pushed{VK_SHADER_STAGE_COMPUTE_BIT, 0, push_bytes_};
    layout_ = context_.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                            {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                             .setLayoutCount = static_cast<std::uint32_t>(layouts.size()),
                             .pSetLayouts = layouts.data(),
                             .pushConstantRangeCount = push_bytes_ > 0 ? 1U : 0U,
                             .pPushConstantRanges = &pushed});
}

VkDescriptorBufferInfo Pipeline::range_of(const BoundArgument& argument,
                                          const glsl::Binding& binding) const {
    if (argument.buffer == nullptr) {
        throw Error(ErrorCode::experiment, fmt::format("the buffer '{}' of a shader cannot be null",
                                                       binding.parameter.name));
    }
    const auto& buffer = static_cast<const GuardedBuffer&>(*argument.buffer);
    const VkPhysicalDeviceLimits& limits = context_.features.limits();
    const std::size_t most =
        binding.is_uniform ? limits.maxUniformBufferRange : limits.maxStorageBufferRange;
    require_at_most(buffer.size(), most, "bytes in '" + binding.parameter.name + "'",
                    context_.info);
    return buffer.range(!binding.is_measured, most);
}

std::vector<VkDescriptorSet> Pipeline::bind(const BoundLaunch& launch,
                                            VkDescriptorPool pool) const {
    const std::vector<VkDescriptorSetLayout> layouts = handles_of(set_layouts_);
    std::vector<VkDescriptorSet> sets(layouts.size());
    const VkDescriptorSetAllocateInfo wanted{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool,
        .descriptorSetCount = static_cast<std::uint32_t>(layouts.size()),
        .pSetLayouts = layouts.data()};
    if (!sets.empty()) {
        check(vkAllocateDescriptorSets(context_.device.get(), &wanted, sets.data()),
              "vkAllocateDescriptorSets");
    }
    for (std::size_t index = 0; const glsl::Binding& binding : shader_.interface.bindings) {
        const VkDescriptorBufferInfo range = range_of(launch.arguments.at(index++), binding);
        const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         .dstSet = sets[binding.set],
                                         .dstBinding = binding.number,
                                         .descriptorCount = 1,
                                         .descriptorType = type_of(binding),
                                         .pBufferInfo = &range};
        vkUpdateDescriptorSets(context_.device.get(), 1, &write, 0, nullptr);
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        require_at_most(launch.geometry.global.at(axis) / launch.geometry.local.at(axis),
                        context_.features.limits().maxComputeWorkGroupCount[axis],
                        "groups along one axis", context_.info);
    }
    return sets;
}

void Pipeline::record(VkCommandBuffer commands, const BoundLaunch& launch,
                      const std::vector<VkDescriptorSet>& sets) const {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_.get());
    if (!sets.empty()) {
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_.get(), 0,
                                sets.size(), sets.data(), 0, nullptr);
    }
    std::vector<std::byte> block(push_bytes_);
    std::size_t index = shader_.interface.bindings.size();
    for (const glsl::PushConstant& constant : shader_.interface.push_constants) {
        const std::vector<std::byte>& value = launch.arguments.at(index++).value;
        const std::size_t width = value.size() / constant.offsets.size();
        for (std::size_t lane = 0; lane < constant.offsets.size(); ++lane) {
            std::copy_n(&value[lane * width], width, &block[constant.offsets[lane]]);
        }
    }
    if (!block.empty()) {
        vkCmdPushConstants(commands, layout_.get(), VK_SHADER_STAGE_COMPUTE_BIT, 0, push_bytes_,
                           block.data());
    }
    const Geometry& geometry = launch.geometry;
    vkCmdDispatch(commands, geometry.global[0] / geometry.local[0],
                  geometry.global[1] / geometry.local[1], geometry.global[2] / geometry.local[2]);
}

} // namespace ulpbench::vulkan
