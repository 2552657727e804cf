// Says what a search for a mend has found, or why it found nothing.
#pragma once

#include "core/inspect/mend.h"

namespace ulpbench {

/// `faults` is the answer to a FindFaultsJob that found the kernel wrong.
std::vector<Sentence> describe_unmendable(const Point& faults);

/// `proposed` is the answer to the ProposeJob for the original.
std::vector<Sentence> describe_mending(const Mending& mending, const Point& proposed,
                                       bool has_fresh_data);

} // namespace ulpbench
