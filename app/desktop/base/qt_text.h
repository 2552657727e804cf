// From the UTF-8 strings of core to Qt's.
#pragma once

#include <QString>

#include <string_view>

namespace ulpbench {

inline QString qt_text(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

} // namespace ulpbench
