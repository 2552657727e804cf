// Qt takes text that looks like HTML as HTML, and "&" as a shortcut. These keep users' text plain.
#pragma once

#include "app/desktop/base/qt_text.h"

class QLabel;

namespace ulpbench {

/// For any tooltip.
QString plain_tip(std::string_view text);

/// For a button, a tab or a menu item.
QString plain_caption(std::string_view text);

/// `role` picks a look from the style sheet: "heading", "title", "muted" or "figure".
QLabel* plain_label(std::string_view text = {}, const char* role = "");

/// The same, wrapped at the width that it gets, and selectable.
QLabel* plain_paragraph(std::string_view text = {}, const char* role = "");

/// One line that ends in "…" where it has no room, and never widens the window.
QLabel* plain_line(std::string_view text = {}, const char* role = "");

} // namespace ulpbench
