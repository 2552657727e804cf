// Compiles CUDA source with NVRTC, which needs neither a driver nor a GPU.
#pragma once

#include "core/backends/device.h"

namespace ulpbench::cuda {

struct CompiledKernel {
    std::string symbol;
    std::vector<Parameter> parameters;
    bool is_cooperative = false; ///< It synchronises its grid, so all its blocks must be resident.
};

struct Cubin {
    std::string image;                   ///< PTX if the options name a virtual architecture.
    std::vector<CompiledKernel> kernels; ///< One for each entry.
    BuildReport report;                  ///< With the PTX as its assembly.
    InputFiles inputs;                   ///< All in the folders that the options name.
};

class Nvrtc {
public:
    /// Throws `unsupported` if the library is missing.
    Nvrtc();
    ~Nvrtc();

    /// "NVRTC 13.0".
    std::string version() const;
    int major_version() const;
    /// 75 for sm_75, ascending.
    std::vector<int> architectures() const;

    /// Turns to nvcc if a header from outside the experiment fails. Throws BuildError or
    /// `unsupported`.
    Cubin compile(const BuildRequest& request, int architecture) const;

private:
    struct Functions;
    std::unique_ptr<Functions> api_;
};

} // namespace ulpbench::cuda
