// OpenCL C.
#pragma once

#include "core/languages/language.h"

namespace ulpbench {

const Language& opencl_language();

} // namespace ulpbench
