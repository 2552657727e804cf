// What the points measured so far say about the next: how long it takes, and so whether to skip
// it and which other kernel can check it soonest.
#pragma once

#include "core/experiment/experiment.h"
#include "core/results/messages.h"

namespace ulpbench {

class Forecast {
public:
    /// `axis` is the parameter along which sizes grow. The experiment must outlive it.
    Forecast(const Experiment& experiment, std::string axis)
        : experiment_(experiment), axis_(std::move(axis)) {}

    void add(const Point& point);

    /// Why the point should be left out of a default sweep; empty if it should not.
    std::string reason_to_skip(const PointKey& key) const;

    /// The other kernels whose f64 result could check this point, the quickest first.
    std::vector<Witness> witnesses(const PointKey& key, Backend backend) const;

private:
    struct Sighting {
        double work = 0;
        double seconds = 0; ///< Infinite after a time-out.
        bool failed = false;
        Params params;
    };

    double work_of(const Params& params) const;
    const Sighting* latest(const PointKey& key) const;
    std::optional<double> call_seconds(const PointKey& key) const;

    const Experiment& experiment_;
    std::string axis_;
    std::map<std::string, std::vector<Sighting>> series_;
};

} // namespace ulpbench
