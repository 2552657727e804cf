// The set-up wizard: a page for each area of checks, and then the choice of devices.
#pragma once

#include "app/desktop/state/workbench.h"
#include "core/doctor/check.h"

#include <QWizard>

class QComboBox;
class QLabel;
class QListWidget;

namespace ulpbench {

class CheckList;

class SetupWizard : public QWizard {
public:
    SetupWizard(Workbench& bench, QWidget* parent);
    ~SetupWizard() override;

    /// Checks a host, or with an empty name this machine, from the first page.
    void start(const std::string& host);

    void done(int result) override;

private:
    QWizardPage* add_page(std::string_view title, const char* purpose, QWidget* content);
    void add_pages();
    void add_steps();
    void go_to(int page);
    std::string chosen_host() const;
    void check();
    void show_area(doctor::Area area, const doctor::Checks& checks);
    void show_report(const doctor::Report& report);
    void show_waiting(const std::string& text);
    void save_report();

    Workbench* bench_;
    QComboBox* machine_;
    QListWidget* steps_;
    QLabel* conclusion_;
    std::vector<CheckList*> lists_; ///< One for each area.
    doctor::Report report_;
    bool has_checked_ = false;
    NewestRequest checking_;
    WorkThread thread_;
};

} // namespace ulpbench
