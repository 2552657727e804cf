// This machine's devices, and a warm worker for each one in use.
#pragma once

#include "core/runner/workers/device_worker.h"

namespace ulpbench {

class WorkerPool {
public:
    explicit WorkerPool(Environment environment, WaitNotice waits_for = {})
        : command_(local_worker(std::move(environment))), waits_for_(std::move(waits_for)) {}

    /// Asks only the back ends that the selectors could mean, and each of them once.
    Discovery discover(const std::vector<std::string>& selectors, const std::stop_token& stop);
    void forget();

    DeviceWorker& worker(const DeviceInfo& device);

    void release_workers() { workers_.clear(); }

private:
    void ask_drivers(const std::vector<Backend>& backends, const std::stop_token& stop);

    Command command_;
    WaitNotice waits_for_;
    std::map<Backend, Discovery> found_;
    std::map<std::string, std::unique_ptr<DeviceWorker>> workers_; ///< By device id.
};

} // namespace ulpbench
