// The experiment file as a list of named values. Each change goes straight into its text.
#pragma once

#include "app/desktop/state/workbench.h"
#include "core/experiment/authoring/form.h"

#include <QTreeWidget>

namespace ulpbench {

class SetupForm : public QTreeWidget {
public:
    explicit SetupForm(Workbench& bench);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void reload();
    void fill(std::vector<FormSection> sections);
    void rebuild();
    void take(QTreeWidgetItem* item);

    Workbench* bench_;
    std::vector<FormSection> sections_;
    NewestRequest reading_;
};

} // namespace ulpbench
