#include "app/desktop/features/inspect/install.h"

#include "app/desktop/features/inspect/pages.h"
#include "app/desktop/shell/results_pane.h"
#include "app/desktop/shell/shell.h"
#include "core/runner/check_memory.h"
#include "core/runner/explain.h"
#include "core/runner/repeat.h"

#include <QAction>

namespace ulpbench {
namespace {

MeasureJob job_for(const Run& run, const Point& point, const Path& store,
                   const TaskContext& context) {
    MeasureJob job = repeat_job(run, point, context.session, context.stop);
    // A shown run names its data files where they were, and they may have changed or gone.
    if (run.id != 0 && !run.snapshot.data.empty()) {
        job.snapshot = Store(store).load_with_data(run.id).snapshot;
    }
    return job;
}

void explain_selected(Shell& shell) {
    const Shown shown = shell.bench().shown().now();
    const std::string label = point_label(*shown.run, shown.selected()->key);
    const Path store = shell.bench().store_path();
    shell.bench().session_thread().start(
        "Explaining " + label, &shell, [=, &shell](const auto& context) {
            const auto progress = [&](const Progress& now) {
                context.progress({"Explaining " + label, now.done, now.total, now.seconds_left});
            };
            const MeasureJob job = job_for(*shown.run, *shown.selected(), store, context);
            return [&shell, label,
                    found = explain_point(context.session, job, progress, context.stop)] {
                shell.results().open_page("Explain", explanation_page(label, found));
            };
        });
}

void check_selected(Shell& shell) {
    const Shown shown = shell.bench().shown().now();
    // A checker is hundreds of times slower than the device, so it gets the kernel's first size.
    const Point* first = &*std::ranges::find_if(shown.run->points, [&](const Point& point) {
        const PointKey& key = shown.selected()->key;
        return point.key == PointKey{key.kernel, key.device, key.precision, point.key.params};
    });
    const std::string label = point_label(*shown.run, first->key);
    const Path store = shell.bench().store_path();
    shell.bench().session_thread().start(
        "Checking " + label, &shell, [=, &shell](const auto& context) {
            const MeasureJob job = job_for(*shown.run, *first, store, context);
            const DeviceInfo device = context.session.device(job.key.device, context.stop);
            return [&shell, label, report = check_memory(job, device, context.stop)] {
                shell.results().open_page("Memory", memory_page(shell.bench(), label, report));
            };
        });
}

} // namespace

void install_inspect(Shell& shell) {
    Workbench& bench = shell.bench();
    const auto add = [&](const ActionSpec& spec, const QString& tip, void (*inspect)(Shell&)) {
        QAction* action =
            shell.add_action(MenuGroup::tools, spec, [&shell, inspect] { inspect(shell); });
        action->setToolTip(tip);
        shell.results().add_point_action(action);
        const auto enable = [&bench, action] {
            action->setEnabled(!bench.session_thread().is_busy() && bench.shown().now().point);
        };
        QObject::connect(&bench.shown(), &ShownRun::changed, action, enable);
        QObject::connect(&bench.session_thread(), &SessionThread::busy_changed, action, enable);
        enable();
    };
    add({"explain", "E&xplain", {}, "lesson"},
        "Measure the selected point again with each switch that changes rounding on and off",
        explain_selected);
    add({"check_memory", "Check &memory", {}, "shield"},
        "Call the selected kernel once, at its first size, under a checker of races and bad "
        "accesses",
        check_selected);
}

} // namespace ulpbench
