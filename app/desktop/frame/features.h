// The parts of the window that stand on their own. Each adds its actions, pages and lists.
#pragma once

namespace ulpbench {

class MainWindow;

void install_features(MainWindow& window);

void install_drafting(MainWindow& window);
void install_file_actions(MainWindow& window);
void install_edit_actions(MainWindow& window);
void install_run_actions(MainWindow& window);
void install_view_actions(MainWindow& window);
void install_result_views(MainWindow& window);
void install_experiment_list(MainWindow& window);
void install_tuning(MainWindow& window);
void install_history(MainWindow& window);
void install_inspections(MainWindow& window);
void install_setup(MainWindow& window);
void install_help(MainWindow& window);

} // namespace ulpbench
