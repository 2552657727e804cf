// What the CUDA back end states about its devices.
#pragma once

#include "core/backends/list/backend_traits.h"
#include "core/languages/cuda/cuda.h"
#include "core/languages/hip/hip.h"
#include "core/languages/python/python.h"

namespace ulpbench::cuda {

inline BackendTraits traits() {
    return {
        .backend = Backend::cuda,
        .label = "CUDA",
        .languages = {&cuda_language(), &hip_language(), &python_language(PythonArrays::torch),
                      &python_language(PythonArrays::cupy)},
        .takes_offloaded_code = true,
        .runs_ptx = true,
        .routines = {Routine::gemm, Routine::fft, Routine::spmv, Routine::sum},
        .has_transfers = true,
        .batch_s = 250e-6, // The events cost 2 µs, and more in some processes.
        .replays_graphs = true,
        .library_beats_host = true,
        .group_memory = "shared",
        .has_counters = true,
        .memory_checker = MemoryChecker::compute_sanitizer,
        .line_options = {"-lineinfo"},
        .compiler_advice = "Mend NVRTC: see the CUDA checks.",
        .if_not_built = "Ulpbench was built without the CUDA Toolkit; install it and build again",
    };
}

} // namespace ulpbench::cuda
