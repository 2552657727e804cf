// The pages of docs/, in a window of their own.
#pragma once

namespace ulpbench {

class Shell;

/// Raises it if it is open already.
void show_manual(Shell& shell);

} // namespace ulpbench
