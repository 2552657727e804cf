// Measures a list of points on all their machines at once, and in order on each lane. A point that
// is lost with its connection or its Slurm job is measured again.
#pragma once

#include "core/runner/sites.h"

namespace ulpbench {

struct Errand {
    DeviceInfo device;
    /// Neighbours on one machine that have the same group share a lane, as a point and its f64
    /// twin must.
    std::string group;
};

/// They take an errand's index, and are called one at a time, but on any thread.
struct ErrandHooks {
    /// Nothing, if the errand needs no measuring after all.
    std::function<std::optional<MeasureJob>(std::size_t)> start;
    std::function<void(std::size_t, Phase)> entered; ///< May be empty.
    std::function<void(std::size_t, const MeasureJob&, Point)> finished;
};

/// `linger` leaves Slurm jobs to end by themselves, for a caller that has more to do at once.
enum class Afterwards { rest, linger };

/// Returns why hosts left errands undone; empty if all are done. Throws `interrupted`.
std::string dispatch(const std::vector<Errand>& errands, Sites& sites, const ErrandHooks& hooks,
                     Afterwards afterwards, const std::stop_token& stop);

} // namespace ulpbench
