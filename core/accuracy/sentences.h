// What the user is told about an output: why it failed, and the findings.
#pragma once

#include "core/accuracy/compare.h"
#include "core/accuracy/pairs.h"
#include "core/accuracy/tally.h"

namespace ulpbench {

/// Names the element that is furthest past its limit, both values and the limit.
std::string describe_failure(const Comparison& comparison, const Pairs& pairs, const Tally& tally,
                             const Tolerance& tolerance);

/// Adds new_nan and overflow, unless `findings` has them already.
void add_range_findings(const Comparison& comparison, const Pairs& pairs, const Tally& tally,
                        std::vector<Finding>& findings);

/// Adds flushed_subnormal and small_values_lost to a verdict that is otherwise complete.
void add_small_value_findings(const Comparison& comparison, const Pairs& pairs, const Tally& tally,
                              Verdict& verdict);

} // namespace ulpbench
