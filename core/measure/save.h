// Writes a point's arrays to files.
#pragma once

#include "core/reference/reference.h"
#include "core/results/jobs.h"

namespace ulpbench {

/// Outputs are STEM.NAME, inputs STEM.NAME.input and references STEM.NAME.reference, with
/// STEM.NAME.indices beside one that is a sample.
void save_arrays(const SaveRequest& request, const Problem& problem, const Call& call,
                 const Arrays& outputs, const Reference& reference);

} // namespace ulpbench
