// Closer looks at the selected point: which compiler switch moves its error, and whether it
// races or strays in memory.
#pragma once

namespace ulpbench {

class Shell;

void install_inspect(Shell& shell);

} // namespace ulpbench
