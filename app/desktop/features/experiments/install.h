// Opening, drafting and saving experiments, and their list in the side bar.
#pragma once

namespace ulpbench {

class Shell;

void install_experiments(Shell& shell);

} // namespace ulpbench
