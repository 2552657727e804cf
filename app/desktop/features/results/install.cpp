#include "app/desktop/features/results/install.h"

#include "app/desktop/features/results/views.h"
#include "app/desktop/shell/results_pane.h"
#include "app/desktop/shell/shell.h"

namespace ulpbench {

void install_results(Shell& shell) {
    int number = 0;
    const auto add = [&](const QString& title, QWidget* (*make)(Workbench&)) {
        shell.results().add_view(title, [&shell, make] { return make(shell.bench()); });
        shell.add_action(MenuGroup::views,
                         {"view_" + title.toLower(), title, {QString("Alt+%1").arg(++number)}},
                         [&shell, title] { shell.results().show_tab(title); });
    };
    add("Summary", make_summary_view);
    add("Timing", make_timing_view);
    add("Accuracy", make_accuracy_view);
    add("Trade-off", make_trade_off_view);
    add("Table", make_points_view);
}

} // namespace ulpbench
