// Replaces the floating types, literals and constants of a source with those of binary128.
#pragma once

#include "core/source/unit.h"

namespace ulpbench {

/// The type whose limits (FLT_MAX, DBL_EPSILON) follow the precision, because it is rewritten.
struct FollowingLimits {
    std::optional<ElementType> written;
    Precision precision = Precision::f64;
};

/// Floating types become `ulpbench_wide`, `ulpbench_wide2` and so on.
void widen_numbers(const SourceUnit& unit, const FollowingLimits& limits, Tokens& tokens);

} // namespace ulpbench
