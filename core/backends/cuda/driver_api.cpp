#include "core/backends/cuda/driver_api.h"

#include <fmt/format.h>

namespace ulpbench::cuda {

void DriverApi::check(CUresult result) const {
    if (result == CUDA_SUCCESS) {
        return;
    }
    const char* name = nullptr;
    const char* meaning = nullptr;
    cuGetErrorName(result, &name);
    cuGetErrorString(result, &meaning);
    const bool is_limit =
        contains(std::array{CUDA_ERROR_OUT_OF_MEMORY, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES,
                            CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, CUDA_ERROR_NO_BINARY_FOR_GPU},
                 result);
    throw Error(is_limit ? ErrorCode::unsupported : ErrorCode::driver,
                fmt::format("{} ({}, CUDA error {})", meaning == nullptr ? "CUDA failed" : meaning,
                            name == nullptr ? "no name" : name, static_cast<int>(result)));
}

} // namespace ulpbench::cuda
