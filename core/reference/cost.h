// How much a run on the engine may cost. It is counted, never timed, so every machine decides
// alike.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace ulpbench {

/// In additions of binary128 numbers, each of which takes a core 10 to 20 ns.
using Operations = double;

struct Budget {
    Operations most;   ///< Beyond this the run gives up.
    Operations sample; ///< What a sample is worth. 0: none is taken.
    // The most that a whole run in double-double may cost, counted alike.
    Operations in_pairs = 0;
    Operations on_gpu = 0;

    /// Up to this, an output that could be sampled is still computed whole. Cheap elements mostly
    /// are, since their cost is of the order of making and comparing them.
    constexpr Operations whole(std::size_t elements) const {
        return std::clamp(128 * static_cast<double>(elements), 0.2 * most, 0.75 * most);
    }
};

constexpr Budget reference_budget{2e9, 6e7, 1e10, 4e11};
/// For a user who waits as long as it takes.
constexpr Budget unlimited_budget{HUGE_VAL, 0, HUGE_VAL, HUGE_VAL};
/// For a check that only has to see whether two runs are far apart.
constexpr Budget check_budget{1e8, 2e6};

} // namespace ulpbench
