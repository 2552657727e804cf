// What the files that implement Store share. All of it is for use within a transaction.
#pragma once

#include "core/store/database.h"
#include "core/store/store.h"

namespace ulpbench {

struct Store::State : Database {
    using Database::Database;

    /// Throws `usage` unless the run is there and not deleted.
    void require_run(RunId run);

    /// A run without its points, and with hashes for its sources.
    Run read_outline(RunId run);
    /// As it was stored, even if it has been deleted.
    Run read_stored(RunId run);
    Run read_run(RunId run);
    std::optional<std::string> read_contents(const std::string& hash);

    /// `packed` holds compressed data files, by hash.
    RunId insert_run(const Run& run, const DataContents& packed);
    void link_files(RunId run, const Snapshot& snapshot, const DataContents& packed);
    /// False if the run already has the point.
    bool insert_point(RunId id, const Run& outline, const Point& point);
    std::optional<std::int64_t> find_series(const Run& run, const PointKey& key, bool create);

    void insert_winners(RunId id, const Run& run);
    DevicePeaks read_peaks(const DeviceInfo& device);
    void add_missing_peaks(Run& run);

    std::size_t erase_deleted(std::int64_t until);
};

} // namespace ulpbench
