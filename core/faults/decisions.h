// Finds the comparisons, and the roundings to integers, that go another way in exact arithmetic.
#pragma once

#include "core/faults/watched_call.h"
#include "core/reference/reference.h"

namespace ulpbench {

struct OtherDecisions {
    std::vector<Finding> findings; ///< `other_branch`.
    /// The device's outputs, with what changes when the kernel decides as exact arithmetic does.
    Arrays outputs;
    bool are_narrow = true; ///< Each is a comparison, or went to the next integer.
};

/// Missing if all went the same way, and if the engine cannot tell.
std::optional<OtherDecisions> find_other_decisions(const Problem& problem,
                                                   const Emulation& emulation,
                                                   const Attempts& attempts, Arrays outputs,
                                                   const std::optional<Suspect>& suspect);

} // namespace ulpbench
