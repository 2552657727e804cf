// Runs a whole call in double-double, on the host's vector units or on a GPU.
#pragma once

#include "core/engine/module/kernel.h"

namespace ulpbench::engine {

/// See `EmulatedProgram::run_in_pairs`. The kernel must have been initialised.
bool run_pairs(CompiledKernel& kernel, const PairRequest& request);

} // namespace ulpbench::engine
