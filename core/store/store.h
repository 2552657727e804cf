// Every run, in SQLite. Failures are thrown as `store`. One thread uses a Store at a time.
#pragma once

#include "core/base/files.h"
#include "core/results/run.h"

#include <memory>

namespace ulpbench {

Path default_store_path();

/// A line of the history.
struct RunSummary {
    RunId id = 0;
    std::string title;
    std::string experiment;
    std::string label;
    std::string notes;
    bool pinned = false;
    bool complete = false;
    std::int64_t started = 0;
    std::vector<std::string> devices; ///< Their names.
    std::size_t points = 0;
    std::size_t failures = 0;
};

struct RunFilter {
    std::string search;
    std::size_t limit = 0; ///< 0: all.
};

class Store {
public:
    /// Opens the store, creating it and its folder if need be.
    explicit Store(const Path& path);
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    ~Store();

    /// Stores a run that has no points yet, with its sources and data files.
    RunId begin_run(const Run& run);
    /// Returns once the point is committed.
    void add_point(RunId run, const Point& point);
    void complete_run(RunId run);

    /// The newest first.
    std::vector<RunSummary> list(const RunFilter& filter = {});
    Run load(RunId run);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace ulpbench
