// Tells C++ that can send work to a GPU from C++ that only runs on the host.
#pragma once

#include "core/results/run.h"

namespace ulpbench {

enum class Offload { none, openmp, openacc };

/// By the `#pragma omp target` and `#pragma acc` lines in the files. With both, it is OpenMP.
Offload offload_of(const SourceFiles& files);

} // namespace ulpbench
