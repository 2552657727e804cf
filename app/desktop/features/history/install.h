// Saved runs: their list in the side bar, the actions on them, and the view Trend.
#pragma once

namespace ulpbench {

class Shell;

void install_history(Shell& shell);

} // namespace ulpbench
