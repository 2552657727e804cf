// What the store tells about runs without opening them.
#pragma once

#include "core/results/run.h"

namespace ulpbench {

/// A line of the history.
struct RunSummary {
    RunId id = 0;
    std::string title;
    std::string experiment;
    std::string label;
    std::string notes;
    bool pinned = false; ///< It is its experiment's baseline.
    bool complete = false;
    std::int64_t started = 0;
    std::vector<std::string> devices; ///< Their names.
    std::size_t points = 0;
    std::size_t planned = 0;
    std::size_t failures = 0;
};

/// A run must meet all the conditions that are given. Text is matched in any ASCII letter case.
struct RunFilter {
    /// Words that must each be the run's number, or occur in its title, experiment, label, notes,
    /// host, devices or kernels.
    std::string search;
    std::size_t limit = 0;              ///< 0: all.
    std::string experiment;             ///< The whole name or title.
    std::string device;                 ///< A piece of a device's name, platform or id.
    std::string label;                  ///< A piece of the label.
    std::optional<std::int64_t> since;  ///< Started at this time or later.
    std::optional<std::int64_t> before; ///< Started before this time.
    bool only_pinned = false;
    bool deleted = false; ///< The runs that can be undeleted, in place of the others.
};

/// One point, as one of the runs that measured it saw it.
struct TrendSample {
    RunId run = 0;
    std::int64_t started = 0;
    std::string label;
    Status status = Status::ok;
    std::optional<double> median_s;
    double low_s = 0;
    double high_s = 0;
    std::optional<double> digits;
    bool exact = false; ///< Those are the digits of integers that all match.
};

struct Trend {
    PointKey key;
    std::vector<TrendSample> samples; ///< Oldest first.
};

} // namespace ulpbench
