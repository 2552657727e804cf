// How much this process and the whole machine have used the cores.
#pragma once

namespace ulpbench {

/// Running totals, as Linux counts them. Those that it does not offer stay 0.
struct CoreUse {
    double ran_s = 0;     ///< By this process's threads.
    double waited_s = 0;  ///< By them, ready to run but without a core.
    double machine_s = 0; ///< Run by all programs together.
};

CoreUse read_core_use();

} // namespace ulpbench
