// Tuning and the roofline in the window.
#pragma once

#include "app/desktop/state/workbench.h"

namespace ulpbench {

/// Tunes the experiment as it stands in the editor, with the tool bar's choices. Until the run
/// with the winners starts, the shown run is a sketch that holds the searches.
void start_tuning(Workbench& bench);

/// Of the preference that holds the budget in seconds, or 0 for none.
constexpr const char* tuning_budget_key = "tuning/budget_s";

QWidget* make_tune_view(Workbench& bench);
QWidget* make_roofline_view(Workbench& bench);

} // namespace ulpbench
