// Finds arithmetic that is not done in the precision that was asked for.
#pragma once

#include "core/source/unit.h"

namespace ulpbench {

/// `f32_in_f64` or `f64_in_f32`, naming the first place and listing further lines.
std::optional<Finding> find_stray_width(const SourceUnit& unit, Precision precision);

} // namespace ulpbench
