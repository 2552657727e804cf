// The search field over the saved runs, and the panel of further filters.
#pragma once

#include "core/results/history.h"

#include <QWidget>

#include <functional>

class QCheckBox;
class QLineEdit;
class QToolButton;

namespace ulpbench {

class RunFilterBar : public QWidget {
public:
    explicit RunFilterBar(const std::function<void()>& changed);

    /// A day that is not yet typed in full is left out.
    RunFilter filter(const std::string& open_experiment) const;
    bool narrows() const;

private:
    int filters_set() const;

    QLineEdit* search_;
    QLineEdit* device_;
    QLineEdit* label_;
    QLineEdit* since_;
    QLineEdit* until_;
    QCheckBox* open_only_;
    QCheckBox* pinned_;
    QCheckBox* deleted_;
    QToolButton* button_;
};

} // namespace ulpbench
