// The actions of the editor: the Edit menu, Revert, and the size of the code.
#pragma once

namespace ulpbench {

class EditorPane;
class Shell;

void install_editor(Shell& shell, EditorPane& pane);

} // namespace ulpbench
