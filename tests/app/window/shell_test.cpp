// Where the shell puts what the features plug into it.
#include "tests/app/window/rig/window_rig.h"

#include <QMenuBar>
#include <QScreen>
#include <QTabBar>

#include <gmock/gmock.h>

namespace ulpbench {
namespace {

/// The menu's title, and then the names of its actions, with "|" for a line.
std::string outline_of(const QMenu& menu) {
    QString outline = menu.title().remove('&') + ":";
    for (const QAction* action : menu.actions()) {
        outline += " " + (action->isSeparator() ? "|" : action->objectName());
    }
    return outline.toStdString();
}

TEST(WindowShell, MenusAndTabsAreInTheirOrder) {
    WindowRig rig;
    rig.launch();
    std::vector<std::string> menus;
    for (const QAction* title : rig.window().menuBar()->actions()) {
        menus.push_back(outline_of(*title->menu()));
    }
    EXPECT_THAT(
        menus,
        testing::ElementsAre(
            "File: new new_from_source open save save_copy revert duplicate_variant capture "
            "import_runs export_report export_runs | quit",
            "Edit: undo redo | cut copy paste | find find_next find_previous replace go_to_line | "
            "comment complete | next_file previous_file",
            "Run: run stop | tune trace profile mend hunt explain check_memory hosts | "
            "compare_runs "
            "pin_run "
            "annotate_run rerun resume restore_sources delete_runs undelete_runs | "
            "device_details find_devices",
            "View: view_summary view_speed view_accuracy view_data view_diagnose view_compare | "
            "show_side_bar show_editor next_pane | zoom_in zoom_out wrap_lines | "
            "theme_system theme_light theme_dark",
            "Help: setup_wizard manual | about"));

    const auto& tabs = rig.find<QTabBar>("result_tabs");
    QStringList titles;
    for (int tab = 0; tab < tabs.count(); ++tab) {
        titles << tabs.tabText(tab);
    }
    EXPECT_EQ(titles.join(' ').toStdString(), "Summary Speed Accuracy Data Diagnose Compare");
}

TEST(WindowShell, AWindowFromALargerScreenFitsThisOne) {
    WindowRig rig;
    rig.launch();
    rig.window().setGeometry(2500, 1500, 3000, 2000);
    rig.quit();
    rig.launch();
    EXPECT_TRUE(
        rig.window().screen()->availableGeometry().contains(rig.window().geometry().center()));
    EXPECT_LE(rig.window().height(), rig.window().screen()->availableSize().height());
}

TEST(WindowShell, NextPaneGoesRoundThePanesThatShow) {
    WindowRig rig;
    rig.launch();
    const auto next = [&] {
        rig.trigger("next_pane");
        return rig.window().focusWidget()->objectName().toStdString();
    };
    EXPECT_EQ(next(), "result_tabs");
    EXPECT_EQ(next(), "experiments");
    EXPECT_EQ(next(), "editor");
    rig.trigger("show_side_bar");
    EXPECT_EQ(next(), "result_tabs");
    EXPECT_EQ(next(), "editor");
}

} // namespace
} // namespace ulpbench
