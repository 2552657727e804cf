// Launch sizes, from OpenCL's terms or CUDA's.
#pragma once

#include "core/experiment/plan/call.h"

namespace ulpbench {

/// Throws `experiment` if an OpenCL or CUDA launch has no size.
Geometry plan_geometry(const Step& launch, const Language& language, const Variables& variables);

} // namespace ulpbench
