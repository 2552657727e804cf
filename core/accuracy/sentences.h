// What the user is told about an output: why it failed, and the findings.
#pragma once

#include "core/accuracy/compare.h"
#include "core/accuracy/pairs.h"
#include "core/accuracy/tally.h"

namespace ulpbench {

/// With the digits that tell it from its neighbours in `type`, and without zeros at its end.
std::string element_text(Wide value, ElementType type);

/// Names the element that is furthest past its limit, both values and the limit.
std::string describe_failure(const Comparison& comparison, const Pairs& pairs, const Tally& tally,
                             const Tolerance& tolerance);

/// For an output that has fewer digits than `min_digits`.
std::string describe_few_digits(const Comparison& comparison, const Pairs& pairs, double digits);

/// For failures that `outliers` excuses, unless `findings` has it already.
void add_outliers_finding(const Comparison& comparison, const Pairs& pairs, const Tally& tally,
                          std::vector<Finding>& findings);

/// Adds new_nan and overflow, unless `findings` has them already.
void add_range_findings(const Comparison& comparison, const Pairs& pairs, const Tally& tally,
                        std::vector<Finding>& findings);

/// Adds not_finite and all_zero: elements that match, and show nothing about rounding.
void add_empty_check_findings(const Comparison& comparison, const Pairs& pairs, const Tally& tally,
                              const Untouched& untouched, Verdict& verdict);

/// Adds flushed_subnormal and small_values_lost to a verdict that is otherwise complete.
void add_small_value_findings(const Comparison& comparison, const Pairs& pairs, const Tally& tally,
                              const Untouched& untouched, Verdict& verdict);

} // namespace ulpbench
