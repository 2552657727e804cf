// The Help menu: the manual, and what this program is.
#pragma once

namespace ulpbench {

class Shell;

void install_help(Shell& shell);

} // namespace ulpbench
