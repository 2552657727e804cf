#include "core/backends/opencl/context.h"

#include <fmt/format.h>

namespace ulpbench::opencl {

Error call_error(int code, const std::string& call) {
    struct Known {
        int code;
        ErrorCode kind;
        const char* meaning;
    };
    constexpr ErrorCode limit = ErrorCode::unsupported;
    constexpr ErrorCode fault = ErrorCode::driver;
    static constexpr std::array<Known, 15> known{{
        {CL_DEVICE_NOT_AVAILABLE, limit, "the device is in use or switched off"},
        {CL_MEM_OBJECT_ALLOCATION_FAILURE, limit, "the device is out of memory"},
        {CL_OUT_OF_HOST_MEMORY, limit, "the driver is out of host memory"},
        {CL_INVALID_BUFFER_SIZE, limit, "the buffer is larger than the device allows"},
        {CL_INVALID_IMAGE_SIZE, limit, "the image is larger than the device allows"},
        {CL_IMAGE_FORMAT_NOT_SUPPORTED, limit, "the device has no f32 images with these channels"},
        {CL_INVALID_WORK_GROUP_SIZE, limit, "the kernel does not accept this group size"},
        {CL_INVALID_WORK_ITEM_SIZE, limit, "the group is too long along one axis"},
        {CL_INVALID_GLOBAL_WORK_SIZE, limit, "the launch has too many work-items"},
        {CL_INVALID_ARG_SIZE, ErrorCode::experiment, "an argument has the wrong size"},
        {CL_INVALID_MEM_OBJECT, ErrorCode::experiment, "data is used as both buffer and image"},
        {CL_OUT_OF_RESOURCES, fault, "the kernel faulted, or needs more than the device has"},
        {CL_INVALID_COMMAND_QUEUE, fault, "the kernel faulted; look for an access out of bounds"},
        {CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, fault, "the kernel faulted"},
        {-9999, fault, "the kernel made an illegal memory access"},
    }};
    const auto* found = std::ranges::find(known, code, &Known::code);
    if (found == known.end()) {
        return {fault, fmt::format("{} failed with OpenCL error {}", call, code)};
    }
    return {found->kind, fmt::format("{} ({} gave {})", found->meaning, call, code)};
}

} // namespace ulpbench::opencl
