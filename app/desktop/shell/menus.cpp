#include "app/desktop/shell/menus.h"

#include <QMenuBar>

namespace ulpbench {

Menus::Menus(QMenuBar& bar) {
    const auto add_menu = [&](const QString& title, const std::vector<MenuGroup>& groups) {
        QMenu* menu = bar.addMenu(title);
        for (const MenuGroup group : groups) {
            places_[group] = {menu, group == groups.back() ? nullptr : menu->addSeparator()};
        }
    };
    using Group = MenuGroup;
    add_menu("&File", {Group::file, Group::quit});
    add_menu("&Edit", {Group::undo, Group::clipboard, Group::find, Group::code, Group::file_tabs});
    add_menu("&Run", {Group::run, Group::tools, Group::saved_runs, Group::devices});
    add_menu("&View", {Group::views, Group::panes, Group::zoom, Group::theme});
    add_menu("&Help", {Group::help, Group::about});
}

void Menus::add(MenuGroup group, QAction* action) {
    const Place& place = places_.at(group);
    place.menu->insertAction(place.line_below, action);
}

} // namespace ulpbench
