// What the CPU back end states about its devices.
#pragma once

#include "core/backends/list/backend_traits.h"
#include "core/languages/cpp/cpp.h"
#include "core/languages/python/python.h"

namespace ulpbench::cpu {

inline BackendTraits traits() {
    return {
        .backend = Backend::cpu,
        .label = "CPU",
        .languages = {&cpp_language(), &python_language(),
                      &python_language(PythonArrays::torch_cpu)},
        .starts_ranks = true,
        .routines = {Routine::gemm, Routine::fft, Routine::sum},
        .batch_s = 50e-6,              // Reading the clock then costs under a thousandth.
        .line_options = {"-gdwarf-4"}, // With version 5, addr2line 2.40 loses the files of #line.
    };
}

} // namespace ulpbench::cpu
