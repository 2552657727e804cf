// Finding runs, and changing what the user says about them.

#include "core/base/text.h"
#include "core/results/json.h"
#include "core/store/compression.h"
#include "core/store/state.h"

#include <fmt/format.h>

#include <cmath>
#include <ctime>

namespace ulpbench {
namespace {

/// Exact integers have the digits of a whole number of bytes. Few other points need to be decoded.
bool may_be_exact(double digits) {
    return std::abs(std::remainder(digits / std::log10(256.0), 1.0)) < 1e-9 && digits > 0;
}

constexpr std::string_view select_summaries =
    "SELECT id, title, experiment, label, notes, pinned, complete, started, devices, points, "
    "planned, failures FROM runs WHERE ";

RunSummary summary_of_row(const SQLite::Statement& row) {
    const auto count = [&](int at) {
        return static_cast<std::size_t>(row.getColumn(at).getInt64());
    };
    return {.id = row.getColumn(0).getInt64(),
            .title = row.getColumn(1).getString(),
            .experiment = row.getColumn(2).getString(),
            .label = row.getColumn(3).getString(),
            .notes = row.getColumn(4).getString(),
            .pinned = count(5) != 0,
            .complete = count(6) != 0,
            .started = row.getColumn(7).getInt64(),
            .devices = split(row.getColumn(8).getString(), '\n'),
            .points = count(9),
            .planned = count(10),
            .failures = count(11)};
}

/// A filter as SQL, with the user's text apart from it as numbered parameters.
struct Conditions {
    std::string sql;
    std::vector<std::string> texts;

    void add(std::string_view condition, const std::string& text) {
        if (!text.empty()) {
            texts.push_back(lower_case(text));
            sql += " AND " + fmt::format(fmt::runtime(condition), texts.size());
        }
    }
};

Conditions conditions_of(const RunFilter& filter) {
    constexpr std::size_t most_words = 100;
    const std::vector<std::string> words = split(filter.search, ' ');
    if (words.size() > most_words) {
        throw Error(ErrorCode::usage, fmt::format("a search takes up to {} words", most_words));
    }
    Conditions conditions{filter.deleted ? "deleted IS NOT NULL" : "deleted IS NULL"};
    for (const std::string& word : words) {
        conditions.add("(CAST(id AS TEXT) = ?{0} OR instr(lower(title || ' ' || experiment || ' ' "
                       "|| label || ' ' || notes || ' ' || host || ' ' || devices || platforms || "
                       "kernels), ?{0}))",
                       word);
    }
    conditions.add("?{} IN (lower(experiment), lower(title))", filter.experiment);
    conditions.add("instr(lower(devices || platforms), ?{})", filter.device);
    conditions.add("instr(lower(label), ?{})", filter.label);
    conditions.sql += fmt::format(
        " AND started BETWEEN {} AND {} AND pinned >= {:d}", filter.since.value_or(INT64_MIN),
        filter.before ? *filter.before - 1 : INT64_MAX, filter.only_pinned);
    return conditions;
}

} // namespace

std::vector<RunSummary> Store::list(const RunFilter& filter) {
    const Conditions conditions = conditions_of(filter);
    const auto limit = filter.limit == 0 ? -1 : static_cast<std::int64_t>(filter.limit);
    std::vector<RunSummary> runs;
    state_->read([&] {
        SQLite::Statement rows = state_->query(
            fmt::format("{}{} ORDER BY id DESC LIMIT {}", select_summaries, conditions.sql, limit));
        int index = 0;
        for (const std::string& text : conditions.texts) {
            rows.bind(++index, text);
        }
        while (rows.executeStep()) {
            runs.push_back(summary_of_row(rows));
        }
    });
    return runs;
}

RunSummary Store::summary(RunId run) {
    RunSummary found;
    state_->read([&] {
        state_->require_run(run);
        SQLite::Statement row = state_->query(std::string(select_summaries) + "id = ?", run);
        row.executeStep();
        found = summary_of_row(row);
    });
    return found;
}

std::int64_t Store::revision() {
    std::int64_t found = 0;
    state_->read([&] { found = *state_->number("PRAGMA data_version"); });
    return found;
}

std::vector<TrendSample> Store::trend(const Run& run, const PointKey& key) {
    std::vector<TrendSample> samples;
    state_->read([&] {
        // Where a run has the point twice, on identical devices or with two tunings, the faster
        // counts.
        SQLite::Statement rows = state_->query(
            "SELECT run, started, label, status, min(median_s), low_s, high_s, digits, body "
            "FROM points JOIN runs ON runs.id = run WHERE series = ? AND deleted IS NULL "
            "GROUP BY run ORDER BY started, run",
            state_->find_series(run, key, false).value_or(0));
        const auto optional = [&](int at) {
            return rows.isColumnNull(at) ? std::nullopt
                                         : std::optional(rows.getColumn(at).getDouble());
        };
        while (rows.executeStep()) {
            samples.push_back(
                {rows.getColumn(0).getInt64(), rows.getColumn(1).getInt64(),
                 rows.getColumn(2).getString(),
                 from_name<Status>(rows.getColumn(3).getText()).value_or(Status::unchecked),
                 optional(4), optional(5).value_or(0), optional(6).value_or(0), optional(7)});
            samples.back().exact =
                may_be_exact(optional(7).value_or(0)) &&
                is_exact(decode<Point>(decompress(rows.getColumn(8).getString())));
        }
    });
    return samples;
}

void Store::set_label(RunId run, const std::string& label) {
    state_->write([&] {
        state_->require_run(run);
        state_->change("UPDATE runs SET label = ? WHERE id = ?", label, run);
    });
}

void Store::set_notes(RunId run, const std::string& notes) {
    state_->write([&] {
        state_->require_run(run);
        state_->change("UPDATE runs SET notes = ? WHERE id = ?", notes, run);
    });
}

void Store::set_pinned(RunId run, bool pinned) {
    state_->write([&] {
        state_->require_run(run);
        if (pinned) {
            state_->change("UPDATE runs SET pinned = 0 WHERE pinned AND experiment = "
                           "(SELECT experiment FROM runs WHERE id = ?)",
                           run);
        }
        state_->change("UPDATE runs SET pinned = ? WHERE id = ?", static_cast<int>(pinned), run);
    });
}

std::optional<RunId> Store::baseline(const std::string& experiment) {
    std::optional<RunId> run;
    state_->read([&] {
        run = state_->number("SELECT id FROM runs WHERE pinned AND deleted IS NULL AND "
                             "experiment = ?",
                             experiment);
    });
    return run;
}

void Store::remove(const std::vector<RunId>& runs) {
    const std::int64_t now = std::time(nullptr);
    state_->write([&] {
        std::ranges::for_each(runs, [&](RunId run) { state_->require_run(run); });
        state_->erase_deleted(now - std::int64_t{undelete_days} * 24 * 60 * 60);
        for (const RunId run : runs) {
            state_->change("UPDATE runs SET deleted = ? WHERE id = ?", now, run);
        }
    });
}

void Store::undelete(const std::vector<RunId>& runs) {
    state_->write([&] {
        for (const RunId run : runs) {
            state_->change("UPDATE runs SET deleted = NULL WHERE id = ?", run);
            state_->require_run(run);
        }
    });
}

std::size_t Store::purge() {
    std::size_t erased = 0;
    state_->write([&] { erased = state_->erase_deleted(INT64_MAX); });
    return erased;
}

std::size_t Store::State::erase_deleted(std::int64_t until) {
    const int erased = change("DELETE FROM runs WHERE deleted <= ?", until);
    if (erased > 0) {
        change("DELETE FROM files WHERE hash NOT IN (SELECT hash FROM run_files)");
        change("DELETE FROM series WHERE NOT EXISTS "
               "(SELECT 1 FROM points WHERE points.series = series.id)");
        release_free_pages();
    }
    return static_cast<std::size_t>(erased);
}

} // namespace ulpbench
