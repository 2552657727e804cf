// The bar across the top: what to run on, Run and Stop, and the baseline.
#pragma once

#include <QString>

#include <vector>

class QAction;

namespace ulpbench {

class Shell;

/// A button below the list of devices.
struct DeviceButton {
    QString text;
    QAction* action = nullptr;
};

/// `device_buttons` follow the bar's own.
void install_tool_bar(Shell& shell, const std::vector<DeviceButton>& device_buttons);

} // namespace ulpbench
