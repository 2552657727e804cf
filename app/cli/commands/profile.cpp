#include "app/cli/output.h"
#include "app/cli/run_flags.h"
#include "app/cli/run_report.h"
#include "app/cli/saved_runs.h"
#include "app/cli/waiting.h"
#include "core/analysis/profile_views.h"
#include "core/inspect/json.h"
#include "core/inspect/profile_point.h"

#include <nlohmann/json.hpp>

namespace ulpbench::cli {
namespace {

void print_profile(const Run& run) {
    const Point& point = run.points.at(0);
    print_text(point_label(run, point.key) + "\n\n");
    print_sentences(describe_profile(point));
    if (point.profile) {
        for (const Table& table : {time_lines_table(*point.profile, run.snapshot.files),
                                   entries_table(*point.profile)}) {
            print_text(table.rows.empty() ? "" : "\n" + table_text(table));
        }
    }
}

} // namespace

Action declare_profile(CLI::App& flags) {
    const auto chosen = std::make_shared<RunFlags>();
    chosen->declare_points(flags);
    return [chosen](const Context& context) {
        Session& session = session_of(context);
        Store store = open_store(context, IfMissing::create);
        require_sound(context, store);
        const ChosenPoint point = choose_point(session, chosen->request(),
                                               PointPreference::any_source, &store, context.stop);
        Run run = profile_point(session, point, context.stop);
        if (run.points[0].profile) {
            run.id = store.begin_run(run);
            store.complete_run(run.id);
        }
        if (context.json) {
            print_json(profile_json(run));
        }
        if (wants_text(context.json)) {
            print_profile(run);
        }
        const ExitCode code = exit_code_of(judge_points(run.points, false));
        return code == ExitCode::done && !run.points[0].profile ? ExitCode::failed_check : code;
    };
}

} // namespace ulpbench::cli
