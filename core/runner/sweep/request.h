// What a run is asked to measure, how its caller follows it, and what comes of it.
#pragma once

#include "core/experiment/file/load.h"
#include "core/results/messages.h"

#include <functional>

namespace ulpbench {

struct RunRequest {
    SharedExperiment loaded;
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
    std::vector<TunedValues> tuned; ///< The settings' own, and the winners that it would use.
    std::vector<LeftOut> left_out;

    /// That of one of the keys.
    const DeviceInfo& device(const PointKey& key) const {
        return *std::ranges::find(devices, key.device, &DeviceInfo::id);
    }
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

} // namespace ulpbench
