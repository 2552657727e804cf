// The sources of the answer that a kernel is held to. `find_reference` has the list.
#pragma once

#include "core/reference/reference.h"

namespace ulpbench {

/// Offers `reference` the answers that it has. One that has to give way adds a finding.
using ReferenceProvider = void (*)(const ReferenceRequest& request, Reference& reference);

/// The experiment's `expected` values.
void provide_expected(const ReferenceRequest& request, Reference& reference);

/// The experiment's [reference], in binary128, or as wide as Python goes.
void provide_written(const ReferenceRequest& request, Reference& reference);

/// The call of a [reference] that the engine runs. Its f64 form judges every precision and device.
Emulation plan_written(const Problem& problem, Precision precision);

/// The first kernel that can be run in binary128, or in Python with enough digits.
void provide_widened(const ReferenceRequest& request, Reference& reference);

/// For a point narrower than f64, the first kernel that a device can run in f64.
void provide_f64_run(const ReferenceRequest& request, Reference& reference);

} // namespace ulpbench
