#include "core/results/device_info.h"

#include "core/base/text.h"

namespace ulpbench {

bool is_host_name(std::string_view name) {
    constexpr std::size_t longest = 64;
    constexpr std::string_view marks = "._-";
    const auto fits = [&](char letter) {
        return is_word_letter(letter) || contains(marks, letter);
    };
    return !name.empty() && name.size() <= longest && !contains(marks, name.front()) &&
           std::ranges::all_of(name, fits);
}

std::string host_of(std::string_view id) {
    const std::size_t slash = id.find('/');
    const std::string_view name = trimmed(id.substr(0, slash));
    return slash != std::string::npos && is_host_name(name) ? std::string(name) : "";
}

std::string without_host(std::string_view id) {
    return std::string(host_of(id).empty() ? id : id.substr(id.find('/') + 1));
}

} // namespace ulpbench
