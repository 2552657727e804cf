// Users' text, made safe to stand in HTML or SVG.
#pragma once

#include "core/base/terminal.h"

#include <map>
#include <string>
#include <string_view>

namespace ulpbench {

/// For the text of an element or of a quoted attribute.
inline std::string escaped_markup(std::string_view text) {
    static const std::map<char, std::string_view> entities{
        {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}};
    std::string escaped;
    for (const char& letter : printable(text)) {
        const auto entity = entities.find(letter);
        escaped += entity == entities.end() ? std::string_view(&letter, 1) : entity->second;
    }
    return escaped;
}

} // namespace ulpbench
