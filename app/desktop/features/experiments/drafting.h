// Opening or dropping a kernel's source drafts an experiment for it.
#pragma once

namespace ulpbench {

class Shell;

/// The action New, and the opener of sources.
void add_drafting(Shell& shell);

} // namespace ulpbench
