// Reading whole runs back.

#include "core/results/json.h"
#include "core/store/compression.h"
#include "core/store/state.h"

#include <fmt/format.h>

namespace ulpbench {

void Store::State::require_run(RunId run) {
    const auto deleted = number("SELECT deleted IS NOT NULL FROM runs WHERE id = ?", run);
    if (!deleted) {
        throw Error(ErrorCode::usage, fmt::format("there is no run {} in {}", run, path().string()))
            .with({Remedy::Kind::list_runs});
    }
    if (*deleted != 0) {
        throw Error(ErrorCode::usage, fmt::format("run {} was deleted", run))
            .with({Remedy::Kind::undelete_run, std::to_string(run)});
    }
}

Run Store::State::read_outline(RunId run) {
    SQLite::Statement row = query("SELECT body, uuid, label, notes, pinned, complete "
                                  "FROM runs JOIN run_bodies ON run = id WHERE id = ?",
                                  run);
    if (!row.executeStep()) {
        throw Error(ErrorCode::store, fmt::format("run {} is no longer in the store", run), path());
    }
    Run outline = decode<Run>(decompress(row.getColumn(0).getString()));
    outline.id = run;
    outline.uuid = row.getColumn(1).getString();
    outline.label = row.getColumn(2).getString();
    outline.notes = row.getColumn(3).getString();
    outline.pinned = row.getColumn(4).getInt() != 0;
    outline.complete = row.getColumn(5).getInt() != 0;
    return outline;
}

std::optional<std::string> Store::State::read_contents(const std::string& hash) {
    SQLite::Statement row = query("SELECT body FROM files WHERE hash = ?", hash);
    if (!row.executeStep()) {
        return std::nullopt;
    }
    return decompress(row.getColumn(0).getString());
}

Run Store::State::read_stored(RunId run) {
    Run whole = read_outline(run);
    for (auto& [name, text] : whole.snapshot.files) {
        auto contents = read_contents(text);
        if (!contents) {
            throw damaged(fmt::format("run {} has lost its source {}", run, name));
        }
        text = std::move(*contents);
    }
    SQLite::Statement rows = query("SELECT body FROM points WHERE run = ? ORDER BY id", run);
    while (rows.executeStep()) {
        whole.points.push_back(decode<Point>(decompress(rows.getColumn(0).getString())));
    }
    return whole;
}

Run Store::State::read_run(RunId run) {
    require_run(run);
    Run whole = read_stored(run);
    add_missing_peaks(whole);
    return whole;
}

Run Store::load(RunId run) {
    Run whole;
    state_->read([&] { whole = state_->read_run(run); });
    return whole;
}

Run Store::load_with_data(RunId run) {
    Run whole;
    state_->read([&] {
        whole = state_->read_run(run);
        unpack_data(whole.snapshot,
                    [&](const std::string& hash) { return state_->read_contents(hash); });
    });
    return whole;
}

void Store::check_integrity() {
    state_->read([&] {
        state_->check_pages("integrity_check");
        state_->require_file();
        state_->check_tables();
        if (state_->number("SELECT 1 FROM pragma_foreign_key_check")) {
            throw state_->damaged("a row refers to one that is gone");
        }
        if (const auto run = state_->number("SELECT id FROM runs WHERE runs.points != "
                                            "(SELECT count(*) FROM points WHERE run = runs.id)")) {
            throw state_->damaged(fmt::format("run {} has lost points", *run));
        }
        SQLite::Statement runs = state_->query("SELECT id FROM runs");
        while (runs.executeStep()) {
            state_->read_stored(runs.getColumn(0).getInt64());
        }
        SQLite::Statement rows = state_->query("SELECT body FROM files");
        while (rows.executeStep()) {
            decompress(rows.getColumn(0).getString()); // Verifies its checksum.
        }
    });
}

} // namespace ulpbench
