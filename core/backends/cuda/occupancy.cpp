#include "core/backends/cuda/context.h"

namespace ulpbench::cuda {

Occupancy occupancy_of(const DriverApi& api, CUfunction function, const Geometry& geometry) {
    CUdevice device = 0;
    api.check(api.cuCtxGetDevice(&device));
    const auto of_card = [&](CUdevice_attribute which) {
        int value = 0;
        api.check(api.cuDeviceGetAttribute(&value, which, device));
        return value;
    };
    const auto of_kernel = [&](CUfunction_attribute which) {
        int value = 0;
        api.check(api.cuFuncGetAttribute(&value, which, function));
        return value;
    };
    const auto& [x, y, z] = geometry.local;
    const auto threads = static_cast<int>(x * y * z);
    const int warps = (threads + 31) / 32;
    const int most_warps = of_card(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR) / 32;
    int blocks = 0;
    api.check(api.cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, threads,
                                                              geometry.shared_bytes));
    Occupancy occupancy{
        .possible = static_cast<double>(blocks * warps) / most_warps,
        .registers = of_kernel(CU_FUNC_ATTRIBUTE_NUM_REGS),
        .shared_bytes = of_kernel(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES) + geometry.shared_bytes,
        .local_bytes = static_cast<std::size_t>(of_kernel(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES))};
    const auto& global = geometry.global;
    occupancy.waves = static_cast<double>(global[0] * global[1] * global[2]) / threads /
                      std::max(blocks * of_card(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT), 1);

    // Each of a multiprocessor's four schedulers has its own registers, given out in eights.
    const int warps_by_registers = of_card(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR) /
                                   4 / (32 * ((std::max(occupancy.registers, 1) + 7) / 8 * 8)) * 4;
    const int by_size =
        std::min(most_warps / warps, of_card(CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR));
    if (occupancy.possible < 1) {
        occupancy.limit = blocks >= by_size                      ? "block size"
                          : blocks >= warps_by_registers / warps ? "registers"
                                                                 : "shared memory";
    }
    return occupancy;
}

} // namespace ulpbench::cuda
