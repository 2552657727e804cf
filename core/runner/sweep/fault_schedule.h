// Chooses the points of a sweep whose kernel is searched for faults even though they pass.
#pragma once

#include "core/results/point.h"

#include <map>

namespace ulpbench {

class FaultSchedule {
public:
    /// `axis` is the parameter along which sizes grow.
    FaultSchedule(std::string axis, bool takes_every_size)
        : axis_(std::move(axis)), takes_every_size_(takes_every_size) {}

    /// Asked once for each point, in the order of the sweep.
    bool takes(const PointKey& key, const Params& tuning);
    void add(const Point& point);

private:
    struct Series {
        bool has_begun = false;
        bool has_ragged_size = false;
        bool has_fault = false;
    };

    Series& series_of(const PointKey& key, const Params& tuning);

    std::string axis_;
    bool takes_every_size_;
    std::map<std::string, Series> series_;
};

} // namespace ulpbench
