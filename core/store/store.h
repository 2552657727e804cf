// Every run, in SQLite. Failures are thrown as `store`, and a run that is not there as `usage`.
// One thread uses a Store at a time; any number of Stores and processes can share the file.
#pragma once

#include "core/results/history.h"
#include "core/results/peaks.h"
#include "core/store/archive.h"
#include "core/store/opening.h"

#include <memory>

namespace ulpbench {

Path default_store_path();

/// How long a deleted run can be brought back.
constexpr int undelete_days = 30;

struct ImportResult {
    std::vector<RunId> added; ///< New here, undeleted, or given points that they lacked.
    std::vector<RunId> known; ///< Already here.
};

class Store {
public:
    /// Opens the store, and brings an older one up to date after a backup. Any other file is left
    /// as it is.
    explicit Store(const Path& path, IfMissing missing = IfMissing::create, StoreWait wait = {});
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    ~Store();

    const Path& path() const;
    void set_wait(StoreWait wait);

    /// Stores a run with its sources, its data files and the points that it has so far.
    RunId begin_run(const Run& run);
    /// Returns once the point is committed. A point that the run already has is not added again.
    void add_point(RunId run, const Point& point);
    void complete_run(RunId run);

    /// The last stored first.
    std::vector<RunSummary> list(const RunFilter& filter = {});
    RunSummary summary(RunId run);
    /// Changes whenever another Store or process has written to the file. It reads no run.
    std::int64_t revision();
    /// Touches no data file, so the paths of those are where they were when the run was made.
    /// Points that are older than their device's peaks get their share of those now.
    Run load(RunId run);
    /// For measuring again: also unpacks the kept data files, and points their paths at them.
    Run load_with_data(RunId run);

    /// The point in all runs of the same experiment, device name and cache mode, oldest first.
    std::vector<TrendSample> trend(const Run& run, const PointKey& key);

    /// What tuning found for a `TuningSearch::source` on the device of this name, newest first.
    /// Deleting a run forgets its winners.
    std::vector<TunedValues> winners(const std::string& source, const std::string& device,
                                     Precision precision);
    /// From the newest points of `peaks_experiment` on a device of this back end and name.
    DevicePeaks peaks(const DeviceInfo& device);

    void set_label(RunId run, const std::string& label);
    void set_notes(RunId run, const std::string& notes);
    /// An experiment has one baseline, so pinning a run unpins the one before it.
    void set_pinned(RunId run, bool pinned);
    std::optional<RunId> baseline(const std::string& experiment);

    /// Hides all the runs or none, and erases those that were hidden over `undelete_days` ago.
    void remove(const std::vector<RunId>& runs);
    void undelete(const std::vector<RunId>& runs);
    /// Erases every deleted run and gives its space back. Returns how many there were.
    std::size_t purge();

    Archive export_runs(const std::vector<RunId>& runs);
    /// Takes all of the archive or, on failure, none of it.
    ImportResult import_runs(const Archive& archive);

    /// Throws if writing could make damage worse. It reads a store of up to 64 MiB whole, once;
    /// a larger one shows its damage only where it is used.
    void require_sound();
    /// Reads everything, and throws for the first damage.
    void check_integrity();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace ulpbench
