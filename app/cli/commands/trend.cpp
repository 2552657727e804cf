#include "app/cli/output.h"
#include "app/cli/saved_runs.h"
#include "app/cli/waiting.h"
#include "core/analysis/compare/views.h"
#include "core/report/json.h"
#include <CLI/CLI.hpp>

namespace ulpbench::cli {

Action declare_trend(CLI::App& flags) {
    const auto word = declare_run_argument(flags);
    const auto point = std::make_shared<std::vector<std::string>>();
    flags.add_option("POINT", *point, "Words that pick points: tuned f32 n=512 cuda:0");
    return [word, point](const Context& context) {
        Store store = open_store(context);
        const Run run = open_run(store, *word, false);
        const std::vector<Trend> trends = find_trends(store, run, *point);
        if (context.json) {
            print_text(trends_json(trends));
            return ExitCode::done;
        }
        for (const Trend& trend : trends) {
            print_text(point_label(run, trend.key) + "\n" + table_text(trend_table(trend.samples)) +
                       "\n");
        }
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
