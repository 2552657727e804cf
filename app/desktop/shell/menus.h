// The menu bar: five menus, made of groups that have a line between them.
#pragma once

#include <map>

class QAction;
class QMenu;
class QMenuBar;

namespace ulpbench {

/// In the order in which they are shown. Within a group, actions are in the order of their adding.
enum class MenuGroup {
    file,
    quit,
    undo,
    clipboard,
    find,
    code,
    file_tabs,
    run,
    tools,
    saved_runs,
    devices,
    views,
    panes,
    zoom,
    theme,
    help,
    about
};

class Menus {
public:
    explicit Menus(QMenuBar& bar);

    void add(MenuGroup group, QAction* action);

private:
    struct Place {
        QMenu* menu = nullptr;
        QAction* line_below = nullptr; ///< Null for the last group of a menu.
    };

    std::map<MenuGroup, Place> places_;
};

} // namespace ulpbench
