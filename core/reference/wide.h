// Runs a kernel of any language with its arithmetic in binary128, or in double-double where that is
// as good and saves time.
#pragma once

#include "core/reference/compute.h"
#include "core/reference/reference.h"

namespace ulpbench {

/// From the cache, on all cores, or on the GPU. Throws BuildError or `experiment` for mistakes, and
/// another Error if it has to give way.
Computed compute_wide(const Problem& problem, const Emulation& emulation, const Attempts& attempts,
                      const Budget& budget, const GpuSource& gpu = {});

/// The same code with each operation rounded to its own type. It is not cached.
TrueOutputs compute_as_written(const Problem& problem, const Emulation& emulation,
                               const Attempts& attempts);

/// Returns each buffer that the step sets up, in f128 or its integer type. Throws BuildError or
/// `experiment`.
Arrays run_set_up_widened(const Problem& problem, const Kernel& kernel);

} // namespace ulpbench
