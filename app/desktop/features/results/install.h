// The views that every run has: Summary, Timing, Accuracy, Trade-off and Table.
#pragma once

namespace ulpbench {

class Shell;

void install_results(Shell& shell);

} // namespace ulpbench
