#include "app/desktop/features/inspect/install.h"

#include "app/desktop/features/inspect/pages.h"
#include "app/desktop/shell/results_pane.h"
#include "app/desktop/shell/shell.h"
#include "core/inspect/check_memory.h"
#include "core/inspect/explain.h"

#include <QAction>

namespace ulpbench {
namespace {

void explain_selected(Shell& shell) {
    const Shown shown = shell.bench().shown().now();
    const std::string label = point_label(*shown.run, shown.selected()->key);
    const Path store = shell.bench().store_path();
    shell.bench().session_thread().start(
        "Explaining " + label, &shell, [=, &shell](const auto& context) {
            const auto progress = [&](const Progress& now) {
                context.progress({"Explaining " + label, now.done, now.total, now.seconds_left});
            };
            const ChosenPoint chosen = choose_measured_point(
                context.session, *shown.run, *shown.selected(), store, context.stop);
            return [&shell, label,
                    found = explain_point(context.session, chosen, progress, context.stop)] {
                shell.results().open_page("Explain", explanation_page(label, found));
            };
        });
}

void check_selected(Shell& shell) {
    const Shown shown = shell.bench().shown().now();
    // A checker is hundreds of times slower than the device, so it gets the kernel's first size.
    const Point* first = &first_size_of(*shown.run, *shown.selected());
    const std::string label = point_label(*shown.run, first->key);
    const Path store = shell.bench().store_path();
    shell.bench().session_thread().start(
        "Checking " + label, &shell, [=, &shell](const auto& context) {
            const ChosenPoint chosen =
                choose_measured_point(context.session, *shown.run, *first, store, context.stop);
            return [&shell, label, report = check_memory(context.session, chosen, context.stop)] {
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
