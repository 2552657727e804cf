// Widgets that know no workbench themselves, connected to one.
#pragma once

#include <QString>

namespace ulpbench {

class ChartView;
class ProblemList;
class Workbench;

/// Its exports are written off the UI thread, and the banner tells how they went.
ChartView* make_chart(Workbench& bench, const QString& name);

/// Choosing a problem takes the editor to its line.
ProblemList* make_problem_list(Workbench& bench, const QString& name);

} // namespace ulpbench
