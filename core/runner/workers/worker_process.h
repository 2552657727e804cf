// One worker, seen from the client: it sends a job and watches until the answer comes or cannot.
#pragma once

#include "core/base/awake_watch.h"
#include "core/base/other_processes.h"
#include "core/base/process.h"
#include "core/results/messages.h"

#include <functional>

namespace ulpbench {

/// How a worker failed to answer. It has been killed.
struct WorkerLoss {
    enum class Kind { crashed, hung, flooded };

    Kind kind = Kind::crashed;
    Exit exit;
    double limit_s = 0;  ///< The one that a hung worker passed.
    PhaseEvent last;     ///< What it was doing.
    std::string printed; ///< The start of its standard error during the job.
};

using Reply = std::variant<Event, WorkerLoss>;

struct Watch {
    /// The seconds that a phase may go without a sign of life. A job starts in `building`.
    std::function<double(Phase)> limit;
    std::function<void(Phase)> entered; ///< May be empty.
    std::stop_token stop;
    WaitNotice waits_for; ///< May be empty.
};

class WorkerProcess {
public:
    explicit WorkerProcess(const Command& command);

    /// Throws `interrupted` on a stop request, and `protocol` if the other end is no worker of
    /// this version. After either, and after a loss, the worker is gone.
    Reply ask(const Job& job, const Watch& watch);

    /// Whether this process was suspended during the last `ask`. No limit counts such time.
    bool was_suspended() const { return silence_.was_suspended(); }

    /// Also false for a worker that has ended since its last answer.
    bool is_alive();

    /// Lets it end by itself, so that a tool that wraps it can write its report.
    void dismiss(Seconds patience);

private:
    Reply await(const Watch& watch);

    ChildProcess child_;
    std::string received_;
    AwakeWatch silence_;
    bool alive_ = true;
};

/// The worker of this installation.
Command local_worker(Environment environment);

} // namespace ulpbench
