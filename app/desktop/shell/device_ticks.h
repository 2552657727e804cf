// A box to tick for each device, in the tool bar and in the wizard.
#pragma once

#include "app/desktop/state/workbench.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QVBoxLayout;

namespace ulpbench {

class DeviceTicks : public QWidget {
public:
    /// A box is named by `prefix` and its device's id.
    DeviceTicks(Workbench& bench, QString prefix);

private:
    QString identity(const DeviceInfo& device) const;
    void choose(const QStringList& ids);
    void restore_ticks();
    void fill();
    void show_ticks();
    QLabel* add_note(const std::string& text, const char* role);
    void take_ticks(QCheckBox* clicked);

    Workbench* bench_;
    QString prefix_;
    QVBoxLayout* list_;
    std::vector<QCheckBox*> boxes_; ///< One for each device of the discovery.
};

} // namespace ulpbench
