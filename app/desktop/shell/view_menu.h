// The shell's own part of the View menu: which panes show, and the theme.
#pragma once

class QSplitter;
class QWidget;

namespace ulpbench {

class Preferences;
class Shell;

struct Panes {
    QSplitter* splitter = nullptr; ///< Holds the side bar, the editor and the results.
    QSplitter* side_bar = nullptr;
    QWidget* side_bar_focus = nullptr; ///< Takes the keyboard when it comes to the side bar.
    QWidget* editor = nullptr;
};

/// `panes` must last as long as the shell.
void add_pane_actions(Shell& shell, const Panes& panes);

/// To be called before any widget is made.
void apply_remembered_theme(const Preferences& preferences);
void add_theme_actions(Shell& shell);

} // namespace ulpbench
