// This machine and the user's hosts: their devices, and the executors that measure on each.
#pragma once

#include "core/remote/remote_executor.h"
#include "core/runner/workers/worker_pool.h"

namespace ulpbench {

class Machines {
public:
    /// Both are for the workers on this machine.
    Machines(Environment environment, WaitNotice waits_for)
        : here_(std::move(environment), std::move(waits_for)) {}

    /// The devices that the selectors could mean; with none, this machine's. It waits for the
    /// hosts that they name, and throws HostError for one that fails. A Slurm host that is known
    /// is not asked again, since that takes an allocation.
    Discovery discover(const std::vector<std::string>& selectors, const WaitControl& wait);

    /// Every device, for a list to choose from. Without `refresh`, a host is asked only if it never
    /// was. One that fails is among the problems.
    Discovery list(bool refresh, const std::stop_token& stop);

    /// Throws `no_device`.
    DeviceInfo device(const std::string& id, const std::stop_token& stop);

    /// An empty name means this machine, which has one.
    std::vector<Executor*> executors(const std::string& host);

    void release();

private:
    struct LocalExecutor : Executor {
        LocalExecutor(Environment environment, WaitNotice waits_for)
            : pool(std::move(environment), std::move(waits_for)) {}
        Point perform(const DeviceInfo& device, PointJob& job, const WaitControl& wait) override;

        WorkerPool pool;
    };

    struct Remote {
        Host host;
        std::vector<std::unique_ptr<RemoteExecutor>> executors;
        std::optional<Discovery> found;
    };

    Remote& remote(const Host& host);

    LocalExecutor here_;
    std::map<std::string, Remote> remotes_;
};

} // namespace ulpbench
