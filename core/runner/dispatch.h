// Measures a list of points on all their machines at once, and in order on each executor. A point
// that is lost with its connection or its Slurm job is measured again.
#pragma once

#include "core/runner/machines.h"

namespace ulpbench {

struct PendingPoint {
    DeviceInfo device;
    /// Neighbours on one machine that have the same group share an executor, as a point and the f64
    /// point that it is compared with must.
    std::string group;
};

/// They take a pending point's index, and are called one at a time, but on any thread.
struct DispatchHooks {
    /// Nothing, if the point needs no measuring after all.
    std::function<std::optional<PointJob>(std::size_t)> start;
    std::function<void(std::size_t, Phase)> entered; ///< May be empty.
    std::function<void(std::size_t, const PointJob&, Point)> finished;
};

/// `keep` leaves Slurm jobs to end by themselves, for a caller that has more to do at once.
enum class AllocationPolicy { release, keep };

/// Returns why hosts left points undone; empty if all are done. Throws `interrupted`.
std::string dispatch(const std::vector<PendingPoint>& pending, Machines& machines,
                     const DispatchHooks& hooks, AllocationPolicy allocations,
                     const std::stop_token& stop);

} // namespace ulpbench
