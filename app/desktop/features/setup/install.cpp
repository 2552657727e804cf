#include "app/desktop/features/setup/install.h"

#include "app/desktop/features/setup/hosts_dialog.h"
#include "app/desktop/features/setup/wizard.h"
#include "app/desktop/shell/shell.h"

namespace ulpbench {
namespace {

/// The window has one of each, made when it is first wanted.
template <class Dialog, class... More>
Dialog& raised_dialog(Shell& shell, const QString& name, More... more) {
    auto* dialog = dynamic_cast<Dialog*>(shell.findChild<QDialog*>(name));
    if (dialog == nullptr) {
        dialog = new Dialog(shell.bench(), &shell, more...);
    }
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
    return *dialog;
}

} // namespace

SetupActions install_setup(Shell& shell) {
    const auto check = [&shell](const std::string& host) {
        raised_dialog<SetupWizard>(shell, "setup").start(host);
    };
    QAction* wizard =
        shell.add_action(MenuGroup::help, {"setup_wizard", "Check the &set-up…", {}, "shield"},
                         [check] { check({}); });
    QObject::connect(&shell.bench(), &Workbench::setup_wanted, &shell, [check] { check({}); });
    QAction* hosts = shell.add_action(MenuGroup::tools, {"hosts", "&Hosts…"}, [&shell, check] {
        raised_dialog<HostsDialog>(shell, "hosts_dialog", check).reload();
    });
    return {wizard, hosts};
}

} // namespace ulpbench
