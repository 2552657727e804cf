// The colours, style sheet and icons of the light and the dark look. A widget that paints itself
// asks for `theme()` as it paints, and hears of a switch as QEvent::StyleChange.
#pragma once

#include "core/analysis/labels.h"

#include <QColor>
#include <QIcon>

namespace ulpbench {

struct Theme {
    bool dark = false;
    QColor window;  ///< Bars and the side bar.
    QColor surface; ///< Editors, charts and tables.
    QColor raised;  ///< Cards, stripes and the current line.
    QColor border;
    QColor grid;
    QColor text;
    QColor muted;
    QColor accent;
    QColor selection;
    QColor good;
    QColor warning;
    QColor problem;
    QColor lesson;

    QColor colour_of(Tone tone) const;
    /// The surface with a little of a colour in it.
    QColor tinted(const QColor& colour, double share) const;
};

const Theme& theme();
void apply_theme(bool dark);

/// The palette that the desktop gave the program is a dark one.
bool desktop_palette_is_dark();
/// GNOME keeps its choice apart from Qt's palette. It blocks; missing on other desktops.
std::optional<bool> gnome_prefers_dark();

/// A file of the resources folder that is built into the program; empty if there is none.
QByteArray resource(const QString& name);

/// resources/icons/NAME.svg, in the colour of the text or of a tone, whichever theme is on.
QIcon themed_icon(const QString& name, Tone tone = Tone::neutral);
QIcon tone_icon(Tone tone);

QFont code_font();

} // namespace ulpbench
