#include "app/desktop/results/views.h"

#include "app/desktop/frame/features.h"
#include "app/desktop/frame/main_window.h"
#include "app/desktop/results/results_pane.h"

namespace ulpbench {

void install_result_views(MainWindow& window) {
    int number = 0;
    const auto add = [&](const QString& title, QWidget* (*make)(Workbench&)) {
        window.results().add_view(title, [&window, make] { return make(window.bench()); });
        window.add_action(Menu::view,
                          {"view_" + title.toLower(), title, {QString("Alt+%1").arg(++number)}},
                          [&window, title] { window.results().show_tab(title); });
    };
    add("Summary", make_summary_view);
    add("Timing", make_timing_view);
    add("Accuracy", make_accuracy_view);
    add("Trade-off", make_trade_off_view);
    add("Table", make_points_view);
}

} // namespace ulpbench
