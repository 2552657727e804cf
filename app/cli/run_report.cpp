#include "app/cli/run_report.h"

#include "app/cli/hints.h"
#include "app/cli/output.h"
#include "core/analysis/summary/headline.h"
#include "core/analysis/summary/scoreboard.h"
#include "core/report/export.h"
#include "core/report/json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ulpbench::cli {
namespace {

void report_store_failure(const RunOutcome& outcome) {
    print_note("The results could not be stored: " + outcome.store_error);
    std::error_code no_such_folder;
    const Path temporary = std::filesystem::temp_directory_path(no_such_folder);
    if (const std::optional<Path> file = rescue_run(outcome.run, {".", temporary})) {
        print_note(
            fmt::format("They are in {}, which 'ulpbench-cli import' reads.", file->string()));
    }
}

/// Missing also where the store cannot be read, since the run is worth printing all the same.
std::optional<Run> baseline_for(const Context& context, const Run& run) {
    if (run.id == 0) {
        return std::nullopt;
    }
    try {
        Store store(context.store);
        const std::optional<RunId> pinned = store.baseline(run.snapshot.name);
        return pinned && *pinned != run.id ? std::optional(store.load(*pinned)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void print_headline(const Context& context, const Run& run) {
    const Headline headline = headline_of(run);
    print_text(headline.text() + "\n");
    if (context.quiet) {
        print_sentences(caveats_of(run, headline));
    }
    if (headline.point) {
        const std::optional<Run> baseline = baseline_for(context, run);
        print_text("\n" + table_text(scoreboard_table(scoreboard_of(
                              run, *headline.point, baseline ? &*baseline : nullptr))));
    }
}

} // namespace

ExitCode exit_code_of(RunVerdict verdict) {
    if (verdict == RunVerdict::passed) {
        return ExitCode::done;
    }
    return verdict == RunVerdict::failed ? ExitCode::failed_check : ExitCode::no_device;
}

void print_run(const Context& context, const Run& run) {
    if (context.json) {
        print_json(to_json(run));
    }
    if (is_served()) {
        send_event("records", Json::parse(records_json(run)));
    }
    if (!wants_text(context.json)) {
        return;
    }
    if (context.quiet) {
        print_headline(context, run);
        return;
    }
    print_text(fmt::format("{}{}{}\n\n", run.id == 0 ? "" : fmt::format("Run {}: ", run.id),
                           run.title, run.label.empty() ? "" : " (" + run.label + ")"));
    if (!run.points.empty()) {
        print_headline(context, run);
        print_text("\n");
    }
    print_sentences(summarize(run));
    if (!run.points.empty()) {
        print_text("\n" + table_text(run_table(run, TableDetail::brief)));
    }
    for (const std::string& hint : flag_hints(run)) {
        print_note(hint);
    }
}

ExitCode finish_run(const Context& context, const RunOutcome& outcome, bool require_checked) {
    if (!outcome.store_error.empty()) {
        report_store_failure(outcome);
    }
    print_run(context, outcome.run);
    if (!outcome.store_error.empty()) {
        return ExitCode::not_stored;
    }
    if (!outcome.fault.empty()) {
        print_note(outcome.fault);
        if (!outcome.run.complete) {
            print_note(fmt::format(
                "The finished points are saved, and 'ulpbench-cli resume {}' measures the rest.",
                outcome.run.id));
        }
        return ExitCode::no_device;
    }
    if (!outcome.run.complete) {
        print_note(fmt::format("Stopped. 'ulpbench-cli resume {}' finishes it.", outcome.run.id));
        return ExitCode::interrupted;
    }
    return exit_code_of(judge_points(outcome.run.points, require_checked));
}

} // namespace ulpbench::cli
