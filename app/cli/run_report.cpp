#include "app/cli/run_report.h"

#include "app/cli/output.h"
#include "core/analysis/table.h"
#include "core/report/export.h"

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

ExitCode judge_points(const std::vector<Point>& points, bool require_checked) {
    const auto fails = [&](const Point& point) {
        return is_failure(point) || (require_checked && point.status == Status::unchecked);
    };
    const auto did_not_run = [](const Point& point) {
        return point.status == Status::unsupported || point.status == Status::skipped;
    };
    if (std::ranges::any_of(points, fails)) {
        return ExitCode::failed_check;
    }
    return std::ranges::all_of(points, did_not_run) ? ExitCode::no_device : ExitCode::done;
}

} // namespace

void print_run(const Context& context, const Run& run) {
    if (context.json) {
        print_json(to_json(run));
        return;
    }
    print_text(fmt::format("{}{}{}\n\n", run.id == 0 ? "" : fmt::format("Run {}: ", run.id),
                           run.title, run.label.empty() ? "" : " (" + run.label + ")"));
    print_sentences(summarize(run));
    if (!run.points.empty()) {
        print_text("\n" + table_text(run_table(run, TableDetail::brief)));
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
    return judge_points(outcome.run.points, require_checked);
}

} // namespace ulpbench::cli
