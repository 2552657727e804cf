// One log-in to a host, or one Slurm job, with the relay at its far end.
#pragma once

#include "core/remote/faults.h"
#include "core/results/relay_messages.h"
#include "core/runner/workers/executor.h"

namespace ulpbench {

/// After a HostError, and after an `ask` that was stopped, it is of no more use.
class Connection {
public:
    /// Starts logging in, and returns at once.
    explicit Connection(Host host);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    /// Also ends the Slurm job, be it waiting or running.
    ~Connection();

    /// Waits until the relay has answered. After a stop, a later call goes on waiting.
    void open(const WaitControl& wait);

    /// The relay has ended since the last answer, as it does when it is left idle.
    bool has_lapsed();

    /// An ErrorEvent is thrown, as a HostError.
    RelayEvent ask(const RelayJob& job, const WaitControl& wait);

private:
    /// Waits a moment for bytes. Throws if the other end has gone, or has been silent too long.
    void listen(const WaitControl& wait, std::optional<Seconds> limit);
    bool exchange(Seconds patience);
    bool skip_past(std::string_view mark);
    void wait_for_start(const WaitControl& wait);
    RelayEvent next_event(const WaitControl& wait);

    Host host_;
    std::string job_name_;
    ChildProcess child_;
    LinkStage stage_ = LinkStage::logging_in;
    bool idle_ = false; ///< It is open, and no answer is awaited.
    Stopwatch silence_;
    std::string received_;
    std::string errors_;
};

} // namespace ulpbench
