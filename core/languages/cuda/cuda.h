// CUDA C++.
#pragma once

#include "core/languages/language.h"

namespace ulpbench {

const Language& cuda_language();

} // namespace ulpbench
