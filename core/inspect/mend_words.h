// Says what a search for a mend has found, or why it found nothing.
#pragma once

#include "core/inspect/mend.h"

namespace ulpbench {

/// `faults` and `proposed` are the answers to the FindFaultsJob and the ProposeJob for the
/// original.
std::vector<Sentence> describe_mending(const Mending& mending, const Point& faults,
                                       const Point& proposed, bool has_fresh_data);

} // namespace ulpbench
