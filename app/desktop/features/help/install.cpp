#include "app/desktop/features/help/install.h"

#include "app/desktop/base/qt_text.h"
#include "app/desktop/features/help/manual.h"
#include "app/desktop/shell/shell.h"
#include "core/base/text.h"

#include <QMessageBox>

namespace ulpbench {
namespace {

void show_about(Shell& shell) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, "About Ulpbench",
                                "Ulpbench " + qt_text(version()), QMessageBox::Close, &shell);
    box->setInformativeText(
        "How fast is a compute kernel, and how many of its digits are right?\n\n"
        "The window uses Qt, Qt Charts and QScintilla, under version 3 of the "
        "GNU General Public License.");
    box->setIconPixmap(shell.windowIcon().pixmap(56));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace

void install_help(Shell& shell) {
    shell.add_action(MenuGroup::help, {"manual", "&Manual", {"F1"}, "book"},
                     [&shell] { show_manual(shell); });
    shell.add_action(MenuGroup::about, {"about", "&About Ulpbench"},
                     [&shell] { show_about(shell); });
}

} // namespace ulpbench
