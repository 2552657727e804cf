// Compiles CUDA with nvcc, for the headers that NVRTC refuses: those that have host code, or
// include the host's library.
#pragma once

#include "core/backends/device.h"

namespace ulpbench::cuda {

/// What either compiler makes of a text.
struct CompilerOutput {
    std::string image; ///< Empty for a virtual architecture, which leaves the rest to the driver.
    std::string ptx;
    std::string log;
    std::vector<std::string> symbols; ///< One for each expression that names a kernel.
};

/// `flags` are those for NVRTC, which has nvcc's names for them. Throws BuildError.
CompilerOutput compile_with_nvcc(const Path& nvcc, const std::string& text,
                                 const std::vector<std::string>& expressions,
                                 const std::vector<std::string>& flags, const SourceFiles& files);

} // namespace ulpbench::cuda
