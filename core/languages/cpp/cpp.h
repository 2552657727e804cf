// C++ and C, with OpenMP and OpenACC.
#pragma once

#include "core/languages/language.h"

namespace ulpbench {

const Language& cpp_language();

} // namespace ulpbench
