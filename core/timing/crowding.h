// Whether other programs keep this one's threads waiting for a core. The yardstick is too short to
// be interrupted, so it cannot tell.
#pragma once

namespace ulpbench {

/// Running totals, as Linux counts them. Those that it does not offer stay 0.
struct CoreUse {
    double ran_s = 0;     ///< By this process's threads.
    double waited_s = 0;  ///< By them, ready to run but without a core.
    double machine_s = 0; ///< Run by all programs together.
};

CoreUse read_core_use();

/// The share of the threads' working time that they spent waiting behind other programs. Threads
/// that wait for each other do not count: that is the kernel's own doing.
double crowding_between(const CoreUse& before, const CoreUse& after);

/// Below this, the waits are those of an idle machine.
constexpr double notable_crowding = 0.15;

} // namespace ulpbench
