// The pages that show what an inspection of the selected point found.
#pragma once

#include "app/desktop/state/shown_run.h"
#include "core/inspect/check_memory.h"
#include "core/inspect/explain.h"
#include "core/inspect/hunt.h"
#include "core/inspect/mend.h"

class QWidget;

namespace ulpbench {

class Workbench;

/// The point's faults, and each line's share of the error if `traced` is not null.
QWidget* lines_page(Workbench& bench, const Shown& shown, const Point* traced);
/// Where the time goes.
QWidget* profile_page(Workbench& bench, const Shown& shown, const Point& profiled);
/// The operations that made one element.
QWidget* history_page(Workbench& bench, const Point& traced, const Params& asked);
QWidget* mend_page(Workbench& bench, const Shown& shown, std::shared_ptr<const Mending> mending);
/// `edits` would make its worst case part of the experiment.
QWidget* hunt_page(Workbench& bench, const Shown& shown, const Hunt& hunt,
                   const SourceFiles& edits);
QWidget* explanation_page(const Explanation& explanation);
/// `label` names the point.
QWidget* memory_page(Workbench& bench, const std::string& label, const MemoryReport& report);

} // namespace ulpbench
