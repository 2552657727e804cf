#include "core/languages/options.h"

#include "core/base/names.h"
#include "core/base/text.h"

#include <algorithm>

namespace ulpbench {
namespace {

bool is_plain_value(std::string_view value) {
    return std::ranges::all_of(value, [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("_.+-=").find(static_cast<char>(letter)) != std::string_view::npos;
    });
}

/// After a dash it could be read as another option, or as the rest of a longer name. A path is
/// plain too, since nvcc hands it to a shell.
bool is_value_or_path(std::string_view value) {
    return value.starts_with('/') ? std::ranges::all_of(split(value, '/'), is_plain_value)
                                  : !value.empty() && value[0] != '-' && is_plain_value(value);
}

bool starts_with_one(std::string_view word, std::string_view starts,
                     bool (*rest_fits)(std::string_view)) {
    return std::ranges::any_of(split(starts, ' '), [&](const std::string& start) {
        return word.starts_with(start) && rest_fits(word.substr(start.size()));
    });
}

bool is_harmless_word(const std::string& word, const HarmlessOptions& allowed) {
    const std::string positive = word.starts_with("-fno-") ? "-f" + word.substr(5) : word;
    return contains(split(allowed.whole, ' '), positive) ||
           starts_with_one(word, allowed.starts, is_plain_value) ||
           starts_with_one(word, allowed.with_value, is_value_or_path);
}

} // namespace

SortedOptions sort_options(const std::vector<std::string>& options,
                           const HarmlessOptions& allowed) {
    const std::vector<std::string> take_values = split(allowed.with_value, ' ');
    SortedOptions sorted;
    for (std::size_t at = 0; at < options.size(); ++at) {
        const std::string& word = options[at];
        if (contains(take_values, word) && !word.ends_with('=') && at + 1 < options.size()) {
            const std::string& value = options[++at];
            auto& list = is_value_or_path(value) ? sorted.harmless : sorted.withheld;
            list.insert(list.end(), {word, value});
        } else {
            (is_harmless_word(word, allowed) ? sorted.harmless : sorted.withheld).push_back(word);
        }
    }
    return sorted;
}

} // namespace ulpbench
