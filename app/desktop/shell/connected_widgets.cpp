#include "app/desktop/shell/connected_widgets.h"

#include "app/desktop/charts/chart_view.h"
#include "app/desktop/code/problem_list.h"
#include "app/desktop/state/workbench.h"

namespace ulpbench {

ChartView* make_chart(Workbench& bench, const QString& name) {
    return new ChartView(name, std::bind_front(&Workbench::save_file, &bench));
}

ProblemList* make_problem_list(Workbench& bench, const QString& name) {
    return new ProblemList(name, [&bench](const Diagnostic& problem) {
        emit bench.line_wanted(problem.file, problem.line, problem.column);
    });
}

} // namespace ulpbench
