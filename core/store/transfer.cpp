// Moving runs between a store and an archive.

#include "core/store/compression.h"
#include "core/store/state.h"

namespace ulpbench {

Archive Store::export_runs(const std::vector<RunId>& runs) {
    Archive archive;
    state_->read([&] {
        for (const RunId id : runs) {
            archive.runs.push_back(state_->read_run(id));
            for (const DataFile& file : archive.runs.back().snapshot.data) {
                if (auto bytes = archive.data.contains(file.hash)
                                     ? std::nullopt
                                     : state_->read_contents(file.hash)) {
                    archive.data[file.hash] = std::move(*bytes);
                }
            }
        }
    });
    return archive;
}

ImportResult Store::import_runs(const Archive& archive) {
    DataContents packed;
    for (const auto& [hash, bytes] : archive.data) {
        packed[hash] = compress(bytes);
    }
    const auto add = [&](const Run& run) {
        const RunId id = state_->insert_run(run, packed);
        // A baseline from elsewhere does not displace the user's own.
        state_->change("UPDATE runs SET pinned = ? WHERE id = ? AND NOT EXISTS "
                       "(SELECT 1 FROM runs WHERE pinned AND experiment = ?)",
                       static_cast<int>(run.pinned), id, run.snapshot.name);
        return id;
    };
    // The run may have been resumed elsewhere, or deleted here.
    const auto merge = [&](RunId id, const Run& run) {
        int changes = state_->change("UPDATE runs SET deleted = NULL, complete = max(complete, ?1) "
                                     "WHERE id = ?2 AND (deleted IS NOT NULL OR complete < ?1)",
                                     static_cast<int>(run.complete), id);
        for (const Point& point : run.points) {
            changes += static_cast<int>(state_->insert_point(id, run, point));
        }
        return changes > 0;
    };
    ImportResult result;
    state_->write([&] {
        for (const Run& run : archive.runs) {
            const auto id = state_->number("SELECT id FROM runs WHERE uuid = ?", run.uuid);
            if (!id) {
                result.added.push_back(add(run));
            } else {
                (merge(*id, run) ? result.added : result.known).push_back(*id);
            }
        }
    });
    return result;
}

} // namespace ulpbench
