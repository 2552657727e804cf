// A place that measures one point at a time: this machine, an SSH host, or one Slurm job.
#pragma once

#include "core/base/clock.h"
#include "core/results/messages.h"

#include <functional>
#include <stop_token>

namespace ulpbench {

/// How a caller follows a wait, and ends it.
struct Attention {
    std::function<void(Phase)> entered; ///< May be empty.
    std::stop_token stop;
    std::optional<Seconds> queue_limit; ///< Missing: a Slurm job may wait for ever.
};

/// Faults of a host are thrown as HostError.
class Lane {
public:
    virtual ~Lane() = default;

    /// Logs in and waits in the queue, where there is one.
    virtual void connect(const Attention& /*attention*/) {}

    /// See `DeviceWorker::measure`.
    virtual Point measure(const DeviceInfo& device, MeasureJob& job,
                          const Attention& attention) = 0;

    /// Gives up what others may be waiting for: a Slurm job.
    virtual void rest() {}
};

} // namespace ulpbench
