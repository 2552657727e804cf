// Adding, changing and removing hosts, and installing on them.
#pragma once

#include "app/desktop/state/workbench.h"
#include "core/remote/hosts.h"

#include <QDialog>

class QCheckBox;
class QHBoxLayout;
class QLineEdit;
class QListWidget;
class QSpinBox;

namespace ulpbench {

class Banner;

class HostsDialog : public QDialog {
public:
    /// `check` opens the wizard on a host.
    HostsDialog(Workbench& bench, QWidget* parent, std::function<void(const std::string&)> check);
    ~HostsDialog() override;

    /// Reads the hosts again, and selects the one of that name.
    void reload(const std::string& name = {});

private:
    QLayout* make_form();
    QLayout* make_buttons();
    const Host* selected() const;
    Host entered() const;
    void fill_form();
    /// Stores what the form holds, and then goes on with that host.
    void save(const std::function<void(const Host&)>& then);
    void try_host(const Host& host);
    void install(const Host& host);
    void remove();

    Workbench* bench_;
    std::function<void(const std::string&)> check_;
    std::vector<Host> hosts_;
    QListWidget* list_; ///< Its last row stands for a new host.
    QLineEdit* name_;
    QLineEdit* ssh_;
    QCheckBox* uses_slurm_;
    QLineEdit* slurm_;
    QSpinBox* allocations_;
    QLineEdit* worker_;
    Banner* banner_;
    NewestRequest contact_;
    WorkThread thread_;
};

} // namespace ulpbench
