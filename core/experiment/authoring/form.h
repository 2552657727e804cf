// An experiment file as a form. A change replaces single values in the text, so comments stay.
#pragma once

#include <string>
#include <vector>

namespace ulpbench {

struct FormField {
    std::string key;
    /// As people type it, with no quotes or brackets: "n, n". Empty if the file lacks the key.
    std::string value;
    bool is_flag = false; ///< Its value is "true", "false" or empty.
    std::string meaning;
};

/// One table of the file.
struct FormSection {
    std::string title;
    std::vector<std::string> path; ///< Keys and list indices from the top of the file.
    std::vector<FormField> fields;
};

/// `file` is for messages. Throws `experiment` if the text is not TOML.
std::vector<FormSection> read_form(const std::string& text, const std::string& file);

/// The text with one key set, added or, for an empty value, removed. Throws `experiment` where
/// that cannot be done.
std::string set_form_value(const std::string& text, const std::string& file,
                           const std::vector<std::string>& path, const std::string& key,
                           const std::string& typed);

} // namespace ulpbench
