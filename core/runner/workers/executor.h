// A place that measures one point at a time: this machine, an SSH host, or one Slurm job.
#pragma once

#include "core/base/clock.h"
#include "core/results/messages.h"

#include <functional>
#include <stop_token>

namespace ulpbench {

/// How a caller follows a wait, and ends it.
struct WaitControl {
    std::function<void(Phase)> entered; ///< May be empty.
    std::stop_token stop;
    std::optional<Seconds> queue_limit; ///< Missing: a Slurm job may wait for ever.
};

/// Faults of a host are thrown as HostError.
class Executor {
public:
    virtual ~Executor() = default;

    /// Logs in and waits in the queue, where there is one.
    virtual void connect(const WaitControl& /*wait*/) {}

    /// See `DeviceWorker::perform`.
    virtual Point perform(const DeviceInfo& device, PointJob& job, const WaitControl& wait) = 0;

    /// Gives up what others may be waiting for: a Slurm job.
    virtual void release_allocation() {}
};

} // namespace ulpbench
