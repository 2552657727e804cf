// The client's side of measuring: it starts and watches workers, and keeps them warm.
//
// Every call blocks, and one thread uses a Session at a time. A stop request kills the worker in
// use at once; `run` and `resume` then return what they have, and the others throw `interrupted`.
#pragma once

#include "core/base/process.h"
#include "core/runner/sweep/request.h"
#include "core/runner/workers/selection.h"
#include "core/store/store.h"

#include <functional>
#include <stop_token>

namespace ulpbench {

class Machines;

/// A finished run for a point that was measured by itself, ready to be stored.
Run run_of_point(const SharedExperiment& loaded, const DeviceInfo& device, const MeasureJob& job,
                 Point point);

class Session {
public:
    /// `workers` changes the environment of every worker. `waits_for` hears of the other runs on
    /// this machine that hold this one up.
    explicit Session(Environment workers = {}, WaitNotice waits_for = {});
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// Asks each driver for its devices, all at once and each in a worker of its own. The answer
    /// is kept for later calls, unless `refresh` is set. The hosts' devices are among them: those
    /// that they had when they were last asked, or with `refresh` those that they have now.
    Discovery discover(const std::stop_token& stop, bool refresh = false);

    /// Measures every point. Throws, before anything has run or been stored, for a bad
    /// experiment, bad settings or `no_device`. `store` may be null.
    RunOutcome run(const RunRequest& request, Store* store, const RunObserver& observer,
                   const std::stop_token& stop);

    /// Measures the points that an interrupted run lacks, on the devices of the same names.
    RunOutcome resume(Run run, Store* store, const RunObserver& observer,
                      const std::stop_token& stop);

    /// Throws as `run` does, and measures nothing.
    RunPlan plan(const RunRequest& request, Store* store, const std::stop_token& stop);

    /// Throws `no_device`.
    DeviceInfo device(const std::string& id, const std::stop_token& stop);

    /// The device here that has the back end and name of one in a stored run. Throws `no_device`.
    DeviceInfo same_device(const DeviceInfo& stored, const std::stop_token& stop);

    /// Logs in to the device's host and waits in its queue, so that `perform` need not.
    void connect(const std::string& device, const std::function<void()>& queued,
                 const std::stop_token& stop);

    /// Does one job on the device that its key names, and stores nothing.
    Point perform(PointJob job, const std::stop_token& stop);

    /// Ends the workers, so that they hold no device. The next call starts new ones.
    void release_workers();

private:
    std::unique_ptr<Machines> machines_;
};

} // namespace ulpbench
