// Runs a kernel of any language on the host, with every floating type widened to binary128.
#pragma once

#include "core/reference/compute.h"
#include "core/reference/reference.h"

namespace ulpbench {

/// From the cache, or on all cores. It does not depend on which kernels or devices were selected.
/// `by_element`: the entry takes a flat index and returns that element of the one output.
/// Throws BuildError or `experiment` for mistakes, and another Error if it has to give way.
TrueOutputs compute_in_binary128(const Problem& problem, const Kernel& kernel, Precision precision,
                                 const Attempts& attempts, bool by_element);

/// Returns each buffer that the step sets up, in f128 or its integer type. Throws BuildError or
/// `experiment`.
Arrays run_set_up_widened(const Problem& problem, const Kernel& kernel);

} // namespace ulpbench
