// The File, Run and View menus.
#include "app/desktop/editor/editor_pane.h"
#include "app/desktop/frame/features.h"
#include "app/desktop/frame/main_window.h"
#include "app/desktop/results/results_pane.h"
#include "app/desktop/widgets/file_dialogs.h"
#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/theme.h"

#include <QActionGroup>
#include <QApplication>
#include <QDir>
#include <QMenu>
#include <QSplitter>

namespace ulpbench {
namespace {

void ask_to_save_copy(MainWindow& window) {
    OpenExperiment& open = window.bench().experiment();
    ask_where_to_save(&window, "Name a new folder for the copy",
                      QDir::home().filePath(qt_text("my-" + open.name())), {},
                      [&open](const QString& folder) { open.save_copy(folder.toStdString()); });
}

void follow_desktop_theme(MainWindow& window) {
    Workbench& bench = window.bench();
    bench.shown().thread().submit(&window, gnome_prefers_dark, [&bench](std::optional<bool> dark) {
        if (bench.preferences().get("theme", "system") == "system") {
            apply_theme(dark.value_or(false) || desktop_palette_is_dark());
        }
    });
}

void add_theme_actions(MainWindow& window) {
    auto* group = new QActionGroup(&window);
    Preferences& preferences = window.bench().preferences();
    const auto add = [&](const QString& look, const QString& text) {
        QAction* action = window.add_action(Menu::view, {"theme_" + look, text}, [&, look] {
            preferences.set("theme", look);
            if (look == "system") {
                follow_desktop_theme(window);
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
    follow_desktop_theme(window);
    QObject::connect(qApp, &QGuiApplication::applicationStateChanged, &window,
                     [&window] { follow_desktop_theme(window); });
}

void add_pane_toggle(MainWindow& window, QWidget* pane, const ActionSpec& spec) {
    Preferences& preferences = window.bench().preferences();
    const QString key = "layout/" + spec.name;
    QAction* toggle = window.add_action(Menu::view, spec, [] {});
    toggle->setCheckable(true);
    toggle->setChecked(true);
    QObject::connect(toggle, &QAction::toggled, pane, [&preferences, key, pane](bool shows) {
        pane->setVisible(shows);
        preferences.set(key, shows);
    });
    toggle->setChecked(preferences.get(key, true).toBool());
}

/// The editor keeps Tab for itself, so the keyboard needs another way between the panes.
void focus_next_pane(MainWindow& window) {
    const auto* panes = window.findChild<QSplitter*>("panes");
    int current = -1;
    for (int at = 0; at < panes->count(); ++at) {
        current = panes->widget(at)->isAncestorOf(window.focusWidget()) ? at : current;
    }
    do {
        current = (current + 1) % panes->count();
    } while (panes->widget(current)->isHidden());
    window.setAttribute(Qt::WA_KeyboardFocusChange);
    QWidget* pane = panes->widget(current);
    (pane->focusProxy() != nullptr ? pane : pane->findChild<QWidget*>("experiments"))->setFocus();
}

} // namespace

void install_file_actions(MainWindow& window) {
    OpenExperiment& open = window.bench().experiment();
    window.add_action(Menu::file, {"open", "&Open…", QKeySequence::Open, "open"},
                      [&] { window.ask_to_open(); });
    window.add_action(Menu::file, {"save", "&Save", QKeySequence::Save, "save"}, [&] {
        finish_typing();
        if (open.is_example()) {
            ask_to_save_copy(window);
        } else {
            open.save();
        }
    });
    window.add_action(Menu::file, {"save_copy", "Save a &copy…", {"Ctrl+Shift+S"}},
                      [&] { ask_to_save_copy(window); });
    window.add_action(Menu::file, {"revert", "&Revert this file"},
                      [&] { open.revert(window.editor().current_file()); });
    window.add_separator(Menu::file);
    window.add_action(Menu::file, {"quit", "&Quit", {"Ctrl+Q"}}, [&] { window.close(); });
}

void install_run_actions(MainWindow& window) {
    Workbench& bench = window.bench();
    QAction* run = window.add_action(Menu::run, {"run", "&Run", {"Ctrl+R"}, "run"}, [&] {
        finish_typing();
        bench.run();
    });
    QAction* stop = window.add_action(Menu::run, {"stop", "&Stop", {"Esc"}, "stop"},
                                      [&] { bench.measurer().stop(); });
    window.add_separator(Menu::run);
    stop->setEnabled(false);
    QObject::connect(&bench.measurer(), &Measurer::busy_changed, &window, [=](bool busy) {
        run->setEnabled(!busy);
        stop->setEnabled(busy);
    });
}

void install_view_actions(MainWindow& window) {
    window.add_separator(Menu::view);
    add_pane_toggle(window, window.findChild<QWidget*>("side_bar"),
                    {"show_side_bar", "Side &bar", {"Ctrl+B"}});
    add_pane_toggle(window, &window.editor(), {"show_editor", "&Editor", {"Ctrl+E"}});
    QObject::connect(&window.bench(), &Workbench::line_wanted, &window,
                     [&] { window.action("show_editor")->setChecked(true); });
    window.add_action(Menu::view, {"next_pane", "&Next pane", {"F6"}},
                      [&] { focus_next_pane(window); });
    window.add_separator(Menu::view);
    window
        .add_action(Menu::view, {"zoom_in", "Larger code", QKeySequence::ZoomIn},
                    [&] { window.editor().zoom(1); })
        ->setShortcuts({{"Ctrl++"}, {"Ctrl+="}});
    window.add_action(Menu::view, {"zoom_out", "Smaller code", QKeySequence::ZoomOut},
                      [&] { window.editor().zoom(-1); });
    window.add_separator(Menu::view);
    add_theme_actions(window);
}

} // namespace ulpbench
