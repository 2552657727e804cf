// The action Tune, and the views Roofline and Tune.
#pragma once

namespace ulpbench {

class Shell;

void install_tuning(Shell& shell);

} // namespace ulpbench
