#include "core/store/run_names.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <charconv>

namespace ulpbench {
namespace {

RunId run_before(Store& store, const RunSummary& run) {
    // The filter also takes titles, and any letter case.
    for (const RunSummary& other : store.list({.experiment = run.experiment})) {
        if (other.id < run.id && other.experiment == run.experiment) {
            return other.id;
        }
    }
    throw Error(ErrorCode::usage,
                fmt::format("'{}' has no run before run {}", run.experiment, run.id));
}

RunId run_relative_to_last(Store& store, const std::string& word) {
    const std::vector<RunSummary> newest = store.list({.limit = 1});
    if (newest.empty()) {
        throw Error(ErrorCode::usage, "no run has been saved yet in " + store.path().string());
    }
    const std::string& experiment = newest[0].experiment;
    if (word == "last") {
        return newest[0].id;
    }
    if (word == "baseline") {
        if (const auto pinned = store.baseline(experiment)) {
            return *pinned;
        }
        throw Error(ErrorCode::usage, fmt::format("'{}' has no baseline", experiment))
            .with({Remedy::Kind::pin_baseline});
    }
    return run_before(store, newest[0]);
}

bool names_archive(const std::string& word) {
    return lower_case(word).ends_with(".ulprun");
}

Archive archive_of_one_run(const Path& file) {
    Archive archive = read_archive(file);
    if (archive.runs.size() != 1) {
        throw Error(ErrorCode::usage,
                    fmt::format("it holds {} runs; import it, and name one by its number",
                                archive.runs.size()),
                    file);
    }
    archive.runs[0].id = 0;
    return archive;
}

Run run_of_archive(const Path& file, bool with_data) {
    Archive archive = archive_of_one_run(file);
    Run run = std::move(archive.runs[0]);
    if (with_data) {
        unpack_data(run.snapshot, [&](const std::string& hash) {
            const auto kept = archive.data.find(hash);
            return kept == archive.data.end() ? std::nullopt : std::optional(kept->second);
        });
    }
    return run;
}

} // namespace

RunId find_run(Store& store, const std::string& word) {
    const std::string name = lower_case(trimmed(word));
    if (name == "last" || name == "previous" || name == "baseline") {
        return run_relative_to_last(store, name);
    }
    RunId id = 0;
    const char* end = name.data() + name.size();
    if (const auto [stop, failure] = std::from_chars(name.data(), end, id);
        failure != std::errc() || stop != end) {
        throw Error(
            ErrorCode::usage,
            fmt::format("'{}' names no run: give its number, or last, previous or baseline", word))
            .with({Remedy::Kind::list_runs});
    }
    return id;
}

std::vector<RunId> find_runs(Store& store, const std::vector<std::string>& words) {
    std::vector<RunId> runs;
    for (const std::string& word : words) {
        if (const RunId run = find_run(store, word); !contains(runs, run)) {
            runs.push_back(run);
        }
    }
    return runs;
}

std::vector<RunId> runs_to_compare(Store& store, std::vector<RunId> runs) {
    const RunSummary first = store.summary(runs.at(0));
    const std::optional<RunId> baseline = store.baseline(first.experiment);
    if (runs.size() == 1) {
        return {baseline && baseline != first.id ? *baseline : run_before(store, first), first.id};
    }
    std::ranges::stable_partition(runs, [&](RunId run) { return run == baseline; });
    return runs;
}

Run open_run(Store& store, const std::string& word, bool with_data) {
    if (names_archive(word)) {
        return run_of_archive(word, with_data);
    }
    const RunId id = find_run(store, word);
    return with_data ? store.load_with_data(id) : store.load(id);
}

Archive open_run_with_files(Store& store, const std::string& word) {
    return names_archive(word) ? archive_of_one_run(word)
                               : store.export_runs({find_run(store, word)});
}

std::vector<Trend> find_trends(Store& store, const Run& run,
                               const std::vector<std::string>& words) {
    std::vector<Trend> trends;
    for (const Point& point : run.points) {
        const std::string description = " " + describe(point.key) + " ";
        if (std::ranges::all_of(words, [&](const std::string& word) {
                return description.find(" " + word + " ") != std::string::npos;
            })) {
            trends.push_back({point.key, store.trend(run, point.key)});
        }
    }
    if (trends.empty()) {
        throw Error(ErrorCode::usage,
                    run.points.empty()
                        ? "the run has no points"
                        : fmt::format("no point has the words '{}'; the first is '{}'",
                                      fmt::join(words, " "), describe(run.points[0].key)));
    }
    return trends;
}

} // namespace ulpbench
