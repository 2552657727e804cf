// The side bar's list of recent experiments and bundled examples.
#pragma once

class QWidget;

namespace ulpbench {

class Shell;

QWidget* make_experiment_list(Shell& shell);

} // namespace ulpbench
