// Whether other programs keep this one's threads waiting for a core. The yardstick is too short to
// be interrupted, so it cannot tell.
#pragma once

#include "core/base/core_use.h"

namespace ulpbench {

/// The share of the threads' working time that they spent waiting behind other programs. Threads
/// that wait for each other do not count: that is the kernel's own doing.
double crowding_between(const CoreUse& before, const CoreUse& after);

/// Below this, the waits are those of an idle machine.
constexpr double notable_crowding = 0.15;

} // namespace ulpbench
