// The built-in scalar and vector types of C++, OpenCL C and CUDA, by name.
#pragma once

#include "core/results/signatures.h"

namespace ulpbench {

/// For names such as "unsigned long", "int32_t", "float4" and "__half".
std::optional<NumberType> number_type(std::string_view name);

} // namespace ulpbench
