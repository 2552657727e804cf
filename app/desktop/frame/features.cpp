#include "app/desktop/frame/features.h"

namespace ulpbench {

// The order is that of the menus, the tabs and the side bar.
void install_features(MainWindow& window) {
    install_drafting(window);
    install_file_actions(window);
    install_edit_actions(window);
    install_run_actions(window);
    install_result_views(window);
    install_tuning(window);
    install_view_actions(window);
    install_inspections(window);
    install_experiment_list(window);
    install_setup(window);
    install_help(window);
    install_history(window);
}

} // namespace ulpbench
