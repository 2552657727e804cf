// The client's side of measuring: it starts and watches workers, and keeps them warm.
//
// Every call blocks, and one thread uses a Session at a time. A stop request kills the worker in
// use at once; `run` and `resume` then return what they have, and the others throw `interrupted`.
#pragma once

#include "core/base/process.h"
#include "core/results/messages.h"
#include "core/runner/selection.h"
#include "core/store/store.h"

#include <functional>
#include <stop_token>

namespace ulpbench {

struct RunRequest {
    Snapshot snapshot;
    RunSettings settings;
    std::string label;
    SaveRequest save;
    bool use_winners = true; ///< Adds those that the store remembers to `settings.tuned`.
    std::vector<TuningSearch> searches; ///< To be kept with the run.
};

/// What a request would measure.
struct RunPlan {
    std::vector<DeviceInfo> devices;
    std::vector<PointKey> keys;
};

struct Progress {
    PointKey key;
    Phase phase = Phase::waiting;
    std::size_t done = 0;
    std::size_t total = 0;
    std::optional<double> seconds_left;
};

/// Called one at a time, but with several machines at work, on any thread. Any may be left empty.
struct RunObserver {
    std::function<void(const Run&)> started;
    std::function<void(const Progress&)> progress;
    std::function<void(const Point&)> point; ///< After it was committed to the store.
};

struct RunOutcome {
    Run run;                 ///< Not `complete` if it was stopped.
    std::string store_error; ///< Why the store lacks part of it; empty if all is stored.
    std::string fault;       ///< What cut it short, such as a lost host; empty if nothing did.
};

class Session {
public:
    /// `workers` changes the environment of every worker.
    explicit Session(Environment workers = {});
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
    RunPlan plan(const RunRequest& request, const std::stop_token& stop);

    /// The job for the first point of a request that has a source to rebuild, f64 coming
    /// last. With `launched`, OpenCL and CUDA kernels come before those for the CPU.
    /// It has the tuned values that a run into `store` would use.
    MeasureJob first_job(const RunRequest& request, bool launched, const std::stop_token& stop,
                         Store* store = nullptr);

    /// Throws `no_device`.
    DeviceInfo device(const std::string& id, const std::stop_token& stop);

    /// The device here that has the back end and name of one in a stored run. Throws `no_device`.
    DeviceInfo same_device(const DeviceInfo& stored, const std::stop_token& stop);

    /// Logs in to the device's host and waits in its queue, so that `measure` need not.
    void connect(const std::string& device, const std::function<void()>& queued,
                 const std::stop_token& stop);

    /// Measures one point on the device that its key names, and stores nothing.
    Point measure(const MeasureJob& job, const std::stop_token& stop);

    /// Builds a point's kernel and runs nothing. The worker keeps the program, so a run that
    /// follows does not build it again. The assembly can take a second compilation.
    BuildReport compile(const Snapshot& snapshot, const PointKey& key, const std::stop_token& stop,
                        bool with_assembly = false);

    /// Ends the workers, so that they hold no device. The next call starts new ones.
    void release_workers();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace ulpbench
