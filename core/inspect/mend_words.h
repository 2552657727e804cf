// Says what a search for a mend has found, or why it found nothing.
#pragma once

#include "core/inspect/mend.h"

namespace ulpbench {

/// For a kernel whose status is `wrong`.
std::vector<Sentence> describe_unmendable(const Point& wrong);

/// `proposed` is the answer to the ProposeJob for the original.
std::vector<Sentence> describe_mending(const Mending& mending, const Point& proposed,
                                       bool has_fresh_data);

} // namespace ulpbench
