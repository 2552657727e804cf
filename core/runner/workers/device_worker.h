// The worker that serves one driver, started when needed and replaced when it is lost.
#pragma once

#include "core/runner/workers/worker_process.h"

namespace ulpbench {

class DeviceWorker {
public:
    /// `waits_for` hears of each other run that keeps this one from timing.
    DeviceWorker(Command command, Driver driver, WaitNotice waits_for = {})
        : command_(std::move(command)), driver_(std::move(driver)),
          waits_for_(std::move(waits_for)) {}

    /// The driver's devices, still without ids, or the one problem that it has.
    Discovery open(const std::stop_token& stop);

    /// A crash or a hang of the kernel is the point's status. One of a reference is added to the
    /// job's `failed_attempts`, and the job is tried again. So is a measurement that was suspended.
    /// Where the worker fails in any way after the kernel's calls, a fresh one first looks for a
    /// fault of the kernel.
    Point perform(PointJob& job, const std::function<void(Phase)>& entered,
                  const std::stop_token& stop);

    /// See `WorkerProcess::dismiss`.
    void dismiss(Seconds patience);

private:
    /// For a measurement that gave no verdict. Missing if it asked for no such search.
    std::optional<Point> find_faults(const PointJob& lost,
                                     const std::function<void(Phase)>& entered,
                                     const std::stop_token& stop);

    Command command_;
    Driver driver_;
    WaitNotice waits_for_;
    std::optional<WorkerProcess> process_;
};

/// The drivers that a worker started by this command would find.
std::vector<Driver> list_drivers(const Command& command, const std::stop_token& stop);

/// A client has no compiler, so this starts a worker. It runs none of the source's code.
std::vector<DeclaredKernel> list_kernels_in_worker(const ListKernelsJob& job);

} // namespace ulpbench
