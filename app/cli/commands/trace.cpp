#include "app/cli/output.h"
#include "app/cli/run_flags.h"
#include "app/cli/run_report.h"
#include "app/cli/saved_runs.h"
#include "app/cli/waiting.h"
#include "core/analysis/metrics.h"
#include "core/analysis/trace_views.h"
#include "core/inspect/json.h"
#include "core/inspect/trace_point.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ulpbench::cli {
namespace {

void print_trace(const Run& run, bool with_history) {
    const Point& point = run.points.at(0);
    if (!point.trace) {
        print_sentences(with_alarms({Tone::problem, why_untraced(point)}, point));
        return;
    }
    const std::string verdict = point.status == Status::wrong ? ": wrong"
                                : point.outputs.empty()       ? ""
                                                              : ": " + digits_label(point);
    print_text(point_label(run, point.key) + verdict + "\n\n");
    print_sentences(describe_alarms(point));
    print_sentences(describe_trace(point));
    const Trace& trace = *point.trace;
    if (!trace.lines.empty()) {
        print_text("\n" + table_text(traced_source_table(trace, run.snapshot.files)));
    }
    if (!with_history || !trace.element) {
        return;
    }
    if (!trace.element->steps.empty()) {
        print_text(fmt::format("\nThe operations behind {}:\n\n{}", history_title(*trace.element),
                               table_text(history_table(*trace.element))));
    }
    if (const std::string remark = history_remark(point, point.key.params); !remark.empty()) {
        print_text("\n" + remark + "\n");
    }
}

} // namespace

Action declare_trace(CLI::App& flags) {
    const auto chosen = std::make_shared<RunFlags>();
    const auto element = std::make_shared<std::string>();
    chosen->declare_points(flags);
    flags.add_option("--element", *element, "List the operations behind this one, such as y[17]")
        ->type_name("ELEMENT");
    const auto saved = std::make_shared<std::optional<std::size_t>>();
    CLI::Option* const index =
        flags.add_option("--point", *saved, "EXPERIMENT is a saved run: trace this point, from 0")
            ->type_name("INDEX");
    for (const char* other : {"--device", "--precision", "--kernel", "--set"}) {
        index->excludes(other);
    }
    return [chosen, element, saved](const Context& context) {
        const auto choice =
            element->empty() ? std::nullopt : std::optional(parse_element(*element));
        Session& session = session_of(context);
        Store store = open_store(context, IfMissing::create);
        require_sound(context, store);
        const ChosenPoint point =
            *saved ? choose_saved_point(context, chosen->experiment(), **saved)
                   : choose_point(session, chosen->request(), PointPreference::any_source, &store,
                                  context.stop);
        Run run = trace_point(session, point, choice, context.stop);
        const bool has_trace = run.points[0].trace.has_value();
        if (has_trace) {
            run.id = store.begin_run(run);
            store.complete_run(run.id);
        }
        if (context.json) {
            print_json(trace_json(run));
        }
        if (wants_text(context.json)) {
            print_trace(run, choice.has_value());
        }
        const bool is_done = has_trace && run.points[0].status != Status::wrong;
        return is_done ? ExitCode::done : exit_code_of(judge_points(run.points, true));
    };
}

} // namespace ulpbench::cli
