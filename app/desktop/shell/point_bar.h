// The selected point: which it is, its verdict, and what can be done with it.
#pragma once

#include "app/desktop/shell/result_view.h"

class QComboBox;
class QHBoxLayout;
class QLabel;
class QToolButton;

namespace ulpbench {

class IconLabel;

class PointBar : public ResultView {
public:
    explicit PointBar(Workbench& bench);

    void add_button(QAction* action);

protected:
    void present(const Shown& shown) override;

private:
    struct Chooser {
        QComboBox* box = nullptr;
        Named<std::size_t> choices;
    };

    void add_chooser(Chooser& chooser, const QString& name, const QString& spoken,
                     QHBoxLayout* row);
    static void fill(Chooser& chooser, const Named<std::size_t>& choices, std::size_t point);

    Chooser kernels_;
    Chooser precisions_;
    Chooser params_;
    IconLabel* icon_;
    QLabel* verdict_;
    QToolButton* show_line_;
    QHBoxLayout* buttons_;
};

} // namespace ulpbench
