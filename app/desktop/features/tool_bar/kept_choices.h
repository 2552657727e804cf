// The tool bar's choices are remembered for each experiment.
#pragma once

namespace ulpbench {

class Workbench;

/// From now on, choices are stored as they change, and recalled when their experiment is opened.
void keep_choices(Workbench& bench);

} // namespace ulpbench
