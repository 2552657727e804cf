// Set-up checks as cards: the verdict, its evidence, and a fix that can be copied.
#pragma once

#include "core/analysis/labels.h"
#include "core/doctor/check.h"

#include <QWidget>

class QVBoxLayout;

namespace ulpbench {

Tone health_tone(doctor::Health health);

class CheckList : public QWidget {
public:
    /// `apply` hears of a change of the environment that the user wants made. It may be empty.
    using Apply = std::function<void(const Environment&)>;

    CheckList();

    void show_checks(const doctor::Checks& checks, const Apply& apply);
    void show_message(const std::string& text);

private:
    QVBoxLayout* cards_;
};

} // namespace ulpbench
