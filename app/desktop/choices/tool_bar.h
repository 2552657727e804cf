// The bar across the top: what to run on, Run and Stop, and the baseline.
#pragma once

class QWidget;

namespace ulpbench {

class MainWindow;
class Workbench;

QWidget* make_tool_bar(MainWindow& window);

QWidget* make_device_picker(MainWindow& window);
QWidget* make_precision_picker(Workbench& bench);
QWidget* make_kernel_picker(Workbench& bench);
QWidget* make_size_picker(Workbench& bench);

/// Every limit of every device.
QWidget* make_device_details(Workbench& bench);

} // namespace ulpbench
