// Holds the elements outside a sample to another kernel's f64 result, for `scan_differences`.
#pragma once

#include "core/accuracy/heat_map.h"
#include "core/accuracy/norms.h"
#include "core/accuracy/tally.h"

namespace ulpbench {

/// The witness has rounding errors of its own, so limits tighter than the default do not apply:
/// an element fails only if it breaks both the default and the user's limits.
struct WitnessCheck {
    Tolerance by_default;
    Tolerance by_user;
    const std::vector<std::size_t>* sampled; ///< Sorted. These have the true reference instead.
    HeatMapBins heat;
    ErrorNorms norms;
    Tally tally;
    bool breaks_default = false;

    void add(std::size_t first, const Differences& differences) {
        heat.add(first, differences);
        norms.add(first, differences);
        if (by_default.allows_all(differences)) {
            return;
        }
        for (std::size_t at = 0; at < differences.count; ++at) {
            const Difference difference = differences[at];
            if (by_default.allows(difference) || std::ranges::binary_search(*sampled, first + at)) {
                continue;
            }
            breaks_default = true;
            if (!by_user.allows(difference)) {
                tally.failed.add(first + at, by_default.excess(difference));
                tally.add_not_finite(first + at, difference);
            }
        }
    }

    void merge(const WitnessCheck& other) {
        heat.merge(other.heat);
        norms.merge(other.norms);
        tally.merge(other.tally);
        breaks_default = breaks_default || other.breaks_default;
    }
};

} // namespace ulpbench
