#include "core/backends/list/emulation.h"

#include "core/backends/list/backends.h"
#include "core/base/error.h"

#include <fmt/format.h>

namespace ulpbench {

void require_valid(const EmulatedHardware& emulation) {
    if (emulation.warp_size && !contains(emulated_warp_sizes, *emulation.warp_size)) {
        throw Error(ErrorCode::usage,
                    fmt::format("the warp size cannot be {}; choose one of {}",
                                *emulation.warp_size, fmt::join(emulated_warp_sizes, ", ")));
    }
    if (emulation.cuda_arch && !contains(emulated_cuda_archs, *emulation.cuda_arch)) {
        throw Error(ErrorCode::usage,
                    fmt::format("the CUDA architecture cannot be {}; choose one of {}",
                                *emulation.cuda_arch, fmt::join(emulated_cuda_archs, ", ")));
    }
}

DeviceInfo with_emulation(DeviceInfo device, const EmulatedHardware& emulation) {
    if (is_emulated(device)) {
        device.warp_size = emulation.warp_size.value_or(device.warp_size);
        device.cuda_arch = emulation.cuda_arch.value_or(device.cuda_arch);
    }
    return device;
}

bool is_emulated(const DeviceInfo& device) {
    return traits_of(device).emulates;
}

} // namespace ulpbench
