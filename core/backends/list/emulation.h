// Choosing the hardware that an emulating device stands for.
#pragma once

#include "core/results/device_info.h"

namespace ulpbench {

inline constexpr std::array emulated_warp_sizes{4U, 8U, 16U, 32U, 64U};
inline constexpr std::array emulated_cuda_archs{50, 52, 53, 60, 61,  62,  70,  72,  75, 80,
                                                86, 87, 89, 90, 100, 103, 110, 120, 121};

/// Throws `usage` for a value that those lists lack.
void require_valid(const EmulatedHardware& emulation);

/// The device as kernels will see it. One that does not emulate stays as it is.
DeviceInfo with_emulation(DeviceInfo device, const EmulatedHardware& emulation);

bool is_emulated(const DeviceInfo& device);

} // namespace ulpbench
