// What runs on the CPU: besides a `CompiledProgram`, one on several ranks, or a library.
#pragma once

#include "core/backends/device.h"

namespace ulpbench::cpu {

/// The device must outlive it.
std::unique_ptr<Program> compile_for_ranks(const BuildRequest& request, Device& device);
std::unique_ptr<Program> openblas(Routine routine, Precision precision);
std::unique_ptr<Program> fftw(Precision precision);

} // namespace ulpbench::cpu
