// What the emulator states about its device. Its module is core/engine.
#pragma once

#include "core/backends/list/backend_traits.h"
#include "core/languages/cpp/cpp.h"
#include "core/languages/cuda/cuda.h"
#include "core/languages/glsl/glsl.h"
#include "core/languages/hip/hip.h"
#include "core/languages/opencl/opencl.h"

namespace ulpbench::emulator {

inline BackendTraits traits() {
    return {
        .backend = Backend::emulator,
        .label = "Emulator",
        .languages = {&opencl_language(), &cuda_language(), &cpp_language(), &glsl_language(),
                      &hip_language()},
        .emulates = true,
        .is_timed = false,
        .compiler_advice =
            "Install or unpack Ulpbench again: bin, lib and share must stay together.",
        .if_not_built = "Ulpbench was built without Clang 19; install libclang-19-dev and "
                        "llvm-19-dev, and build again",
    };
}

} // namespace ulpbench::emulator
