// The experiment's README, its set-up form and a tab for each of its files, over the build pane.
#pragma once

#include "app/desktop/state/workbench.h"

#include <QWidget>

class QMenu;
class QStackedWidget;
class QTabBar;

namespace ulpbench {

class BuildPane;
class CodeEditor;
class FindBar;

class EditorPane : public QWidget {
public:
    explicit EditorPane(Workbench& bench);

    /// The key of the file that is shown; the experiment file for the form and the README.
    std::string current_file() const;
    /// Null for the form and the README.
    CodeEditor* current_editor() const;
    FindBar& find_bar() const { return *find_bar_; }

    /// A file's key, "About" or "Set-up".
    void show_tab(const std::string& name);
    void step_tab(int steps);
    /// Makes the code larger or smaller by some points.
    void zoom(int points);

private:
    void forget_pages();
    void update_tabs();
    void take_text(const std::string& key);
    void show_page();
    QWidget* make_tab_page(const std::string& name);
    CodeEditor* editor_of(const std::string& key) const;
    void mark_diagnostics();
    void fill_file_menu(QMenu* menu);
    QString tab_key() const;

    Workbench* bench_;
    std::vector<std::string> names_;        ///< Of the tabs.
    std::map<std::string, QWidget*> pages_; ///< Made when first shown.
    QTabBar* tabs_;
    QStackedWidget* stack_;
    FindBar* find_bar_;
    BuildPane* build_pane_;
};

} // namespace ulpbench
