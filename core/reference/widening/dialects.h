// Turns what OpenCL C and CUDA add to C into calls of the preludes. Both work in place on a copy of
// `unit.code`, so that the unit's outline still fits it.
#pragma once

#include "core/source/unit.h"

namespace ulpbench {

void translate_opencl(const SourceUnit& unit, Tokens& code);
void translate_cuda(const SourceUnit& unit, Tokens& code);

/// Older GPU code lets the threads of a warp share `volatile` memory with no barrier, relying on
/// their running in step. This makes each access to it wait for the warp. True if there was any.
bool keep_warps_in_step(const SourceUnit& unit, Tokens& code);

} // namespace ulpbench
