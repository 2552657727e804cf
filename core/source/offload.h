// C++ that can send work to a GPU: how to tell it, and how GCC builds it.
#pragma once

#include "core/results/run.h"

namespace ulpbench {

enum class Offload { none, openmp, openacc };

/// By the `#pragma omp target` and `#pragma acc` lines in the files. With both, it is OpenMP.
Offload offload_of(const SourceFiles& files);

/// What GCC needs beside `-fopenmp` or `-fopenacc`. `architecture` is 90 for sm_90.
std::vector<std::string> offload_options(int architecture);

} // namespace ulpbench
