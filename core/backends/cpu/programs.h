// What runs on the CPU: a user's C++ function, or OpenBLAS.
#pragma once

#include "core/backends/device.h"

namespace ulpbench::cpu {

std::unique_ptr<Program> compile_program(const BuildRequest& request);
std::unique_ptr<Program> openblas_gemm(Precision precision);

} // namespace ulpbench::cpu
