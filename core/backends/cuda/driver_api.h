// The CUDA driver's entry points, found at run time.
#pragma once

#include "core/base/error.h"
#include "core/base/shared_library.h"

#include <cuda.h>

namespace ulpbench::cuda {

struct DriverApi {
    /// Never the unversioned name, which is the Toolkit's link stub.
    SharedLibrary library{{"libcuda.so.1"}};

// cuda.h renames some functions to their _v2 symbols, so the name is expanded before it is quoted.
#define ULPBENCH_QUOTED(name) #name
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare.
#define ULPBENCH_CUDA(name)                                                                        \
    decltype(&::name) name = library.get<decltype(::name)>(ULPBENCH_QUOTED(name))
    // NOLINTEND(bugprone-macro-parentheses)
    ULPBENCH_CUDA(cuInit);
    ULPBENCH_CUDA(cuGetErrorName);
    ULPBENCH_CUDA(cuGetErrorString);
    ULPBENCH_CUDA(cuDriverGetVersion);
    ULPBENCH_CUDA(cuDeviceGetCount);
    ULPBENCH_CUDA(cuDeviceGet);
    ULPBENCH_CUDA(cuDeviceGetName);
    ULPBENCH_CUDA(cuDeviceGetAttribute);
    ULPBENCH_CUDA(cuDeviceTotalMem);
    ULPBENCH_CUDA(cuDevicePrimaryCtxRetain);
    ULPBENCH_CUDA(cuCtxSetCurrent);
    ULPBENCH_CUDA(cuModuleLoadData);
    ULPBENCH_CUDA(cuModuleUnload);
    ULPBENCH_CUDA(cuModuleGetFunction);
    ULPBENCH_CUDA(cuModuleGetGlobal);
    ULPBENCH_CUDA(cuFuncGetAttribute);
    ULPBENCH_CUDA(cuFuncSetAttribute);
    ULPBENCH_CUDA(cuCtxGetDevice);
    ULPBENCH_CUDA(cuDeviceGetPCIBusId);
    ULPBENCH_CUDA(cuOccupancyMaxActiveBlocksPerMultiprocessor);
    ULPBENCH_CUDA(cuMemAlloc);
    ULPBENCH_CUDA(cuMemFree);
    ULPBENCH_CUDA(cuMemHostAlloc);
    ULPBENCH_CUDA(cuMemFreeHost);
    ULPBENCH_CUDA(cuMemcpyHtoD);
    ULPBENCH_CUDA(cuMemcpyDtoH);
    ULPBENCH_CUDA(cuMemcpyDtoD);
    ULPBENCH_CUDA(cuMemsetD8);
    ULPBENCH_CUDA(cuStreamCreate);
    ULPBENCH_CUDA(cuStreamDestroy);
    ULPBENCH_CUDA(cuStreamSynchronize);
    ULPBENCH_CUDA(cuStreamBeginCapture);
    ULPBENCH_CUDA(cuStreamEndCapture);
    ULPBENCH_CUDA(cuGraphDestroy);
    ULPBENCH_CUDA(cuGraphInstantiateWithFlags);
    ULPBENCH_CUDA(cuGraphUpload);
    ULPBENCH_CUDA(cuGraphLaunch);
    ULPBENCH_CUDA(cuGraphExecDestroy);
    ULPBENCH_CUDA(cuEventCreate);
    ULPBENCH_CUDA(cuEventDestroy);
    ULPBENCH_CUDA(cuEventRecord);
    ULPBENCH_CUDA(cuLaunchKernel);
    ULPBENCH_CUDA(cuLaunchCooperativeKernel);
#undef ULPBENCH_CUDA
#undef ULPBENCH_QUOTED

    /// The first version of this one, which drivers before CUDA 12.8 have too.
    CUresult (*elapsed_ms)(float*, CUevent, CUevent) =
        library.get<CUresult(float*, CUevent, CUevent)>("cuEventElapsedTime");

    /// Throws `unsupported` for the codes that mean a limit, and `driver` for the rest.
    void check(CUresult result) const;
};

} // namespace ulpbench::cuda
