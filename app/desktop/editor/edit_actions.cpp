// The Edit menu.
#include "app/desktop/editor/code_editor.h"
#include "app/desktop/editor/editor_pane.h"
#include "app/desktop/editor/find_bar.h"
#include "app/desktop/frame/features.h"
#include "app/desktop/frame/main_window.h"

#include <QAction>
#include <QInputDialog>

namespace ulpbench {
namespace {

void ask_for_line(CodeEditor& editor) {
    auto* dialog = new QInputDialog(&editor);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Go to line");
    dialog->setLabelText("Line");
    dialog->setInputMode(QInputDialog::IntInput);
    dialog->setIntRange(1, editor.lines());
    QObject::connect(dialog, &QInputDialog::intValueSelected, &editor,
                     [&editor](int line) { editor.go_to(line, 1); });
    dialog->open();
}

} // namespace

void install_edit_actions(MainWindow& window) {
    EditorPane& pane = window.editor();
    const auto add = [&](const ActionSpec& spec, const std::function<void(CodeEditor&)>& act) {
        return window.add_action(Menu::edit, spec, [&pane, act] {
            if (CodeEditor* editor = pane.current_editor()) {
                act(*editor);
            }
        });
    };
    // Editors, fields and tables handle these keys themselves; the menu only shows them.
    const auto add_standard = [&](const ActionSpec& spec, void (QsciScintilla::*act)()) {
        add(spec, act)->setShortcutContext(Qt::WidgetShortcut);
    };
    add_standard({"undo", "&Undo", {"Ctrl+Z"}}, &CodeEditor::undo);
    add_standard({"redo", "&Redo", {"Ctrl+Y"}}, &CodeEditor::redo);
    window.add_separator(Menu::edit);
    add_standard({"cut", "Cu&t", {"Ctrl+X"}}, &CodeEditor::cut);
    add_standard({"copy", "&Copy", {"Ctrl+C"}}, &CodeEditor::copy);
    add_standard({"paste", "&Paste", {"Ctrl+V"}}, &CodeEditor::paste);
    window.add_separator(Menu::edit);
    FindBar& bar = pane.find_bar();
    window.add_action(Menu::edit, {"find", "&Find…", {"Ctrl+F"}, "search"},
                      [&] { bar.open(false); });
    window.add_action(Menu::edit, {"find_next", "Find &next", {"F3"}},
                      [&] { bar.find_next(true); });
    window.add_action(Menu::edit, {"find_previous", "Find pre&vious", {"Shift+F3"}},
                      [&] { bar.find_next(false); });
    window.add_action(Menu::edit, {"replace", "R&eplace…", {"Ctrl+H"}}, [&] { bar.open(true); });
    add({"go_to_line", "Go to &line…", {"Ctrl+L"}}, ask_for_line);
    window.add_separator(Menu::edit);
    add({"comment", "Co&mment or uncomment", {"Ctrl+/"}}, &CodeEditor::toggle_comment);
    add({"complete", "Complete the &word", {"Ctrl+Space"}}, &CodeEditor::autoCompleteFromAll);
    window.add_separator(Menu::edit);
    window.add_action(Menu::edit, {"next_file", "Next file", {"Ctrl+PgDown"}},
                      [&] { pane.step_tab(1); });
    window.add_action(Menu::edit, {"previous_file", "Previous file", {"Ctrl+PgUp"}},
                      [&] { pane.step_tab(-1); });
}

} // namespace ulpbench
