// The kernels that a source declares: their signatures, and what their code shows of a launch.
#pragma once

#include "core/source/kernel_source.h"

namespace ulpbench {

/// __kernel and __global__ functions; in C++, the functions that other files could call.
std::vector<DeclaredKernel> declared_kernels(const KernelSource& source,
                                             const SourceReader& reader);

} // namespace ulpbench
