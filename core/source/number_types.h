// The built-in scalar and vector types of C++, OpenCL C and CUDA, by name.
#pragma once

#include "core/arrays/types.h"

namespace ulpbench {

struct NumberType {
    ElementType element = ElementType::f32;
    std::size_t lanes = 1;
};

/// For names such as "unsigned long", "int32_t", "float4" and "__half".
std::optional<NumberType> number_type(std::string_view name);

} // namespace ulpbench
