#include "core/experiment/authoring/toml_writing.h"

#include "core/experiment/file/toml_value.h"

#include <fmt/format.h>

namespace ulpbench {

std::string toml_list(const std::vector<std::string>& items) {
    std::vector<std::string> written;
    written.reserve(items.size());
    for (const std::string& item : items) {
        written.push_back(parse_number(item) && !is_identifier(item) ? item : toml_text(item));
    }
    return fmt::format("[{}]", fmt::join(written, ", "));
}

std::string toml_texts(std::vector<std::string> items) {
    for (std::string& item : items) {
        item = toml_text(item);
    }
    return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string toml_table(const Named<std::string>& entries) {
    std::vector<std::string> written;
    for (const auto& [key, value] : entries) {
        const bool is_whole = value.size() < 10 && !value.empty() &&
                              value.find_first_not_of("0123456789") == std::string::npos &&
                              (value.size() == 1 || value[0] != '0');
        written.push_back(
            fmt::format("{} = {}", toml_key(key), is_whole ? value : toml_text(value)));
    }
    return fmt::format("{{ {} }}", fmt::join(written, ", "));
}

std::string DataNames::take(const std::string& wanted) {
    const std::string stem = is_identifier(wanted) ? wanted : "data";
    std::string name = stem;
    for (int number = 2; !taken_.insert(name).second; ++number) {
        name = fmt::format("{}_{}", stem, number);
    }
    return name;
}

} // namespace ulpbench
