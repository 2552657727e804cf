// The lasting tabs of the results pane.
#pragma once

class QWidget;

namespace ulpbench {

class Workbench;

QWidget* make_summary_view(Workbench& bench);
QWidget* make_timing_view(Workbench& bench);
QWidget* make_accuracy_view(Workbench& bench);
QWidget* make_trade_off_view(Workbench& bench);
QWidget* make_points_view(Workbench& bench);

} // namespace ulpbench
