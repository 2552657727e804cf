// Whether comparisons pass, for a job that guards against regressions.
#pragma once

#include "core/analysis/compare/compare.h"

namespace ulpbench {

/// Throws `usage` if one has no point in both runs. Without this, such a job would stay green for
/// ever after its machine or a kernel's name changed.
void require_paired_points(const std::vector<RunComparison>& comparisons);

bool has_regression(const std::vector<RunComparison>& comparisons);

} // namespace ulpbench
