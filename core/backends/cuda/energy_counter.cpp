#include "core/backends/cuda/context.h"
#include "core/base/or_nothing.h"

namespace ulpbench::cuda {

std::function<double()> open_energy_counter(const DriverApi& api) {
    return or_nothing([&]() -> std::function<double()> {
        CUdevice device = 0;
        std::array<char, 32> bus{};
        api.check(api.cuCtxGetDevice(&device));
        api.check(api.cuDeviceGetPCIBusId(bus.data(), bus.size(), device));

        const SharedLibrary nvml({"libnvidia-ml.so.1"});
        const auto read =
            nvml.get<int(void*, unsigned long long*)>("nvmlDeviceGetTotalEnergyConsumption");
        void* card = nullptr;
        unsigned long long first = 0;
        if (nvml.get<int()>("nvmlInit_v2")() != 0 ||
            nvml.get<int(const char*, void**)>("nvmlDeviceGetHandleByPciBusId_v2")(bus.data(),
                                                                                   &card) != 0 ||
            read(card, &first) != 0) {
            return {};
        }
        return [read, card, first] {
            unsigned long long millijoules = first;
            read(card, &millijoules);
            return static_cast<double>(millijoules - first) * 1e-3;
        };
    });
}

} // namespace ulpbench::cuda
