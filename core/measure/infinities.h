// Finds values that are not finite, and tells an infinity that a kernel passes on, as from a mask,
// from one that it computes.
#pragma once

#include "core/experiment/plan/call.h"

namespace ulpbench {

std::optional<std::size_t> first_not_finite(const Array& array);
bool holds_nan(const Array& array);

/// Whether an input or a scalar argument holds an infinity, or the source names that constant.
bool is_given_infinity(const Problem& problem, const Call& call);

} // namespace ulpbench
