#include "app/desktop/shell/view_menu.h"

#include "app/desktop/shell/shell.h"
#include "app/desktop/widgets/theme.h"

#include <QActionGroup>
#include <QApplication>
#include <QSplitter>

namespace ulpbench {
namespace {

void follow_desktop_theme(Shell& shell) {
    Workbench& bench = shell.bench();
    bench.background().submit(&shell, gnome_prefers_dark, [&bench](std::optional<bool> dark) {
        if (bench.preferences().get("theme", "system") == "system") {
            apply_theme(dark.value_or(false) || desktop_palette_is_dark());
        }
    });
}

QAction* add_pane_toggle(Shell& shell, QWidget* pane, const ActionSpec& spec) {
    Preferences& preferences = shell.bench().preferences();
    const QString key = "layout/" + spec.name;
    QAction* toggle = shell.add_action(MenuGroup::panes, spec, [] {});
    toggle->setCheckable(true);
    toggle->setChecked(true);
    QObject::connect(toggle, &QAction::toggled, pane, [&preferences, key, pane](bool shows) {
        pane->setVisible(shows);
        preferences.set(key, shows);
    });
    toggle->setChecked(preferences.get(key, true).toBool());
    return toggle;
}

/// The editor keeps Tab for itself, so the keyboard needs another way between the panes.
void focus_next_pane(Shell& shell, const Panes& panes) {
    const QSplitter* splitter = panes.splitter;
    int current = -1;
    for (int at = 0; at < splitter->count(); ++at) {
        current = splitter->widget(at)->isAncestorOf(shell.focusWidget()) ? at : current;
    }
    do {
        current = (current + 1) % splitter->count();
    } while (splitter->widget(current)->isHidden());
    shell.setAttribute(Qt::WA_KeyboardFocusChange);
    QWidget* pane = splitter->widget(current);
    (pane->focusProxy() != nullptr ? pane : panes.side_bar_focus)->setFocus();
}

} // namespace

void add_pane_actions(Shell& shell, const Panes& panes) {
    add_pane_toggle(shell, panes.side_bar, {"show_side_bar", "Side &bar", {"Ctrl+B"}});
    QAction* show_editor =
        add_pane_toggle(shell, panes.editor, {"show_editor", "&Editor", {"Ctrl+E"}});
    QObject::connect(&shell.bench(), &Workbench::line_wanted, show_editor,
                     [show_editor] { show_editor->setChecked(true); });
    shell.add_action(MenuGroup::panes, {"next_pane", "&Next pane", {"F6"}},
                     [&] { focus_next_pane(shell, panes); });
}

void apply_remembered_theme(const Preferences& preferences) {
    const QString look = preferences.get("theme").toString();
    apply_theme(look == "dark" || (look != "light" && desktop_palette_is_dark()));
}

void add_theme_actions(Shell& shell) {
    auto* group = new QActionGroup(&shell);
    Preferences& preferences = shell.bench().preferences();
    const auto add = [&](const QString& look, const QString& text) {
        QAction* action = shell.add_action(MenuGroup::theme, {"theme_" + look, text}, [&, look] {
            preferences.set("theme", look);
            if (look == "system") {
                follow_desktop_theme(shell);
            } else {
                apply_theme(look == "dark");
            }
        });
        action->setCheckable(true);
        action->setChecked(preferences.get("theme", "system") == look);
        group->addAction(action);
    };
    add("system", "Theme of the des&ktop");
    add("light", "&Light theme");
    add("dark", "&Dark theme");
    follow_desktop_theme(shell);
    QObject::connect(qApp, &QGuiApplication::applicationStateChanged, &shell,
                     [&shell] { follow_desktop_theme(shell); });
}

} // namespace ulpbench
