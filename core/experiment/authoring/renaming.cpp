#include "core/experiment/authoring/renaming.h"

#include "core/experiment/file/project_files.h"

#include <functional>

namespace ulpbench {
namespace {

/// Calls `visit` with each value, however deep, and the key of the table that holds it.
void visit_values(const TomlValue& value, const std::string& holder,
                  const std::function<void(const TomlValue&, const std::string&)>& visit) {
    visit(value, holder);
    if (value.is_list()) {
        for (const TomlValue& item : value.items()) {
            visit_values(item, holder, visit);
        }
    } else if (value.is_table()) {
        for (const TomlValue& entry : value.entries()) {
            visit_values(entry, value.key(), visit);
        }
    }
}

bool holds_formula(const TomlValue& value, const std::string& holder) {
    static constexpr std::array words{
        "title",      "name",         "source",    "entry",   "file",   "expected", "options",
        "include",    "type",         "library",   "csr",     "kernel", "expect",   "decimal",
        "precisions", "precision_by", "file_type", "columns", "key"};
    const bool has_users_key = contains(std::array{"params", "constants", "tune"}, holder);
    return value.is_text() && holder != "defines" &&
           (has_users_key || !contains(words, value.key()));
}

void replace_word(const std::string& text, const TomlValue& value, const std::string& word,
                  const std::string& name, std::vector<TextEdit>& edits) {
    const auto [from, to] = value.span(text);
    for (std::size_t at = text.find(word, from); at < to; at = text.find(word, at + 1)) {
        const char before = text[at - 1];
        const char after = text[at + word.size()];
        if (!is_word_letter(before) && before != '.' && !is_word_letter(after) && after != '(') {
            edits.push_back({at, at + word.size(), name});
        }
    }
}

std::string with_include_changed(const std::string& text, const Path& folder,
                                 const std::string& key, const std::string& name) {
    std::vector<TextEdit> edits;
    for (std::size_t at = text.find("include"); at != std::string::npos;
         at = text.find("include", at + 1)) {
        const std::size_t open = text.find_first_not_of(" \t", at + std::size("include") - 1);
        const std::size_t close = open < text.size() && text[open] == '"'
                                      ? text.find_first_of("\"\n", open + 1)
                                      : std::string::npos;
        if (close != std::string::npos &&
            normal_path(folder / text.substr(open + 1, close - open - 1)) == key) {
            edits.push_back(
                {open + 1, close,
                 folder.empty() ? name : Path(name).lexically_proximate(folder).string()});
        }
    }
    return with_edits(text, std::move(edits));
}

} // namespace

std::string with_name_changed(const std::string& text, const TomlValue& root, const TomlPath& path,
                              const std::string& name) {
    std::vector<TextEdit> edits;
    rename_key(require_at(root, path), text, name, edits);
    visit_values(root, "", [&](const TomlValue& value, const std::string& holder) {
        if (holder == "limits" && value.key() == path.back()) {
            rename_key(value, text, name, edits);
        } else if (holds_formula(value, holder)) {
            replace_word(text, value, path.back(), name, edits);
        }
    });
    return with_edits(text, std::move(edits));
}

std::optional<std::string> first_use(const std::string& text, const std::string& file,
                                     const std::string& name) {
    std::optional<std::string> place;
    visit_values(TomlValue::parse(text, file), "",
                 [&](const TomlValue& value, const std::string& holder) {
                     std::vector<TextEdit> uses;
                     if (!place && holds_formula(value, holder)) {
                         replace_word(text, value, name, name, uses);
                     }
                     if (!uses.empty()) {
                         place = "the " + value.key() + " of '" + holder + "'";
                     }
                 });
    return place;
}

void rename_file(SourceFiles& files, const std::string& experiment_key, const std::string& key,
                 const std::string& name) {
    std::string& experiment = files.at(experiment_key);
    std::vector<TextEdit> edits;
    visit_values(TomlValue::parse(experiment, experiment_key), "",
                 [&](const TomlValue& value, const std::string& /*holder*/) {
                     if (value.key() == "source" && value.is_text() &&
                         normal_path(value.text()) == key) {
                         const auto [from, to] = value.span(experiment);
                         edits.push_back({from, to, toml_text(name)});
                     }
                 });
    experiment = with_edits(experiment, std::move(edits));
    for (auto& [user, text] : files) {
        text = with_include_changed(text, Path(user).parent_path(), key, name);
    }
    files[name] = files.at(key);
    files.erase(key);
}

} // namespace ulpbench
