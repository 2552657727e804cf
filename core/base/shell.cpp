#include "core/base/shell.h"

#include "core/base/names.h"
#include "core/base/text.h"

namespace ulpbench {

std::string shell_word(const std::string& text) {
    const auto is_plain = [](char letter) {
        return is_word_letter(letter) || contains(std::string_view("+,-./:"), letter);
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) {
        return text;
    }
    std::string word = "'";
    for (const char letter : text) {
        word += letter == '\'' ? "'\\''" : std::string(1, letter);
    }
    return word + "'";
}

} // namespace ulpbench
