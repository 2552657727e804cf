// Finds the integers that may be fixed point, and so be meant to have rounding errors.
#pragma once

#include "core/reference/reference.h"

namespace ulpbench {

/// Whether an output is judged as exact against its own source, and so may need
/// `fixed_point_limits`.
bool may_be_fixed_point(const Answer& answer, const Limits& limits);

/// For each such output of large integers that rounding alone changes, the limits of the precision.
std::map<std::string, Limits> fixed_point_limits(const Problem& problem, const Emulation& emulation,
                                                 const Reference& reference,
                                                 const Attempts& attempts);

} // namespace ulpbench
