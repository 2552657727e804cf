#include "app/desktop/frame/features.h"
#include "app/desktop/frame/main_window.h"
#include "app/desktop/setup/hosts_dialog.h"
#include "app/desktop/setup/wizard.h"

namespace ulpbench {
namespace {

/// The window has one of each, made when it is first wanted.
template <class Dialog, class... More>
Dialog& raised_dialog(MainWindow& window, const QString& name, More... more) {
    auto* dialog = dynamic_cast<Dialog*>(window.findChild<QDialog*>(name));
    if (dialog == nullptr) {
        dialog = new Dialog(window.bench(), &window, more...);
    }
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
    return *dialog;
}

} // namespace

void install_setup(MainWindow& window) {
    const auto check = [&window](const std::string& host) {
        raised_dialog<SetupWizard>(window, "setup").start(host);
    };
    window.add_action(Menu::help, {"setup_wizard", "Check the &set-up…", {}, "shield"},
                      [check] { check({}); });
    QObject::connect(&window.bench(), &Workbench::setup_wanted, &window, [check] { check({}); });
    window.add_action(Menu::run, {"hosts", "&Hosts…"}, [&window, check] {
        raised_dialog<HostsDialog>(window, "hosts_dialog", check).reload();
    });
}

} // namespace ulpbench
