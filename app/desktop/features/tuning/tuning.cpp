#include "app/desktop/features/tuning/tuning.h"

#include "app/desktop/widgets/parts.h"
#include "core/experiment/file/load.h"
#include "core/runner/tuning/tune.h"

namespace ulpbench {
namespace {

/// Shows the searches a few times a second, unless the user has turned to another run.
std::function<void(const TuningProgress&)> search_watcher(Workbench& bench,
                                                          const TaskContext& context) {
    return [&bench, &context,
            shown = std::optional<Stopwatch>()](const TuningProgress& now) mutable {
        const Progress count = now.as_progress();
        context.progress({(now.in_finals ? "Timing the finalists of " : "Tuning ") +
                              point_label(now.sketch, count.key),
                          count.done, count.total, count.seconds_left});
        if (shown && shown->seconds() < 0.3) {
            return;
        }
        context.post([&bench, is_first = !shown, sketch = std::make_shared<const Run>(now.sketch)] {
            const auto run = bench.shown().now().run;
            if (is_first || !run || run->uuid.empty()) {
                bench.shown().show(sketch);
            }
        });
        shown = Stopwatch();
    };
}

} // namespace

void start_tuning(Workbench& bench) {
    finish_typing();
    const OpenExperiment& open = bench.experiment();
    if (open.file().empty()) {
        return;
    }
    const double budget_s = bench.preferences().get(tuning_budget_key).toDouble();
    bench.start_run([&bench, budget_s, file = open.file(), edits = open.edits(),
                     settings = bench.settings()](const TaskContext& context, Store* store,
                                                  const RunObserver& observer) {
        return tune_kernels(context.session, {load_experiment(file, edits), settings},
                            budget_s > 0 ? std::optional(budget_s) : std::nullopt, store,
                            {search_watcher(bench, context), observer}, context.stop);
    });
}

} // namespace ulpbench
