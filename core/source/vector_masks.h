// OpenCL compares vectors into integers of their own width, so such masks follow a rewritten type.
#pragma once

#include "core/source/unit.h"

namespace ulpbench {

/// In "int4 big = x > 1.0f", where `x` is a vector of `from`, gives `big` the type that the
/// comparison has for `to`. Changes only the written tokens, which must still spell `from`.
void resize_vector_masks(SourceUnit& unit, ElementType from, ElementType to);

} // namespace ulpbench
