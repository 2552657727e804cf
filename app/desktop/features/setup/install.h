// The set-up wizard and the hosts dialog.
#pragma once

class QAction;

namespace ulpbench {

class Shell;

/// For other parts of the window to offer as buttons.
struct SetupActions {
    QAction* wizard = nullptr;
    QAction* hosts = nullptr;
};

SetupActions install_setup(Shell& shell);

} // namespace ulpbench
