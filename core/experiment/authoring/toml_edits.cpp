#include "core/experiment/authoring/toml_edits.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

std::size_t line_start(const std::string& text, std::size_t at) {
    return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

std::size_t line_end(const std::string& text, std::size_t at) {
    return std::min(text.find('\n', at), text.size());
}

/// Whether all of it stands at its own place, as a table that has a header or dotted keys does not.
bool is_in_one_piece(const TomlValue& value, const std::string& text) {
    if (value.is_list()) {
        return value.size() == 0 || is_in_one_piece(value.items().front(), text);
    }
    return !value.is_table() || text[value.span(text)[0]] == '{';
}

bool has_header(const TomlValue& value, const std::string& text) {
    return value.is_table() && text[value.span(text)[0]] == '[';
}

std::vector<TomlValue> parts_of(const TomlValue& value) {
    return value.is_list() ? value.items() : value.entries();
}

std::string inline_text(const Assignments& assignments) {
    std::vector<std::string> parts;
    for (const auto& [key, value] : assignments) {
        parts.push_back(toml_key(key) + " = " + value);
    }
    return fmt::format("{{ {} }}", fmt::join(parts, ", "));
}

std::string inline_text(const TomlValue& value, const std::string& text) {
    if (is_in_one_piece(value, text)) {
        return written_text(value, text);
    }
    if (value.is_table()) {
        return inline_text(assignments_of(value, text));
    }
    std::vector<std::string> items;
    for (const TomlValue& item : value.items()) {
        items.push_back(inline_text(item, text));
    }
    return fmt::format("[{}]", fmt::join(items, ", "));
}

/// Puts one more item before the closing bracket of an inline table or list.
void append_inside(std::string& text, const TomlValue& holder, const std::string& item) {
    const std::vector<TomlValue> parts = parts_of(holder);
    if (holder.is_list() && !parts.empty()) {
        text.insert(parts.back().span(text)[1], ", " + item);
    } else {
        const std::size_t last = text.find_last_not_of(" \t", holder.span(text)[1] - 2);
        text.insert(last + 1, (parts.empty() ? " " : ", ") + item);
    }
}

/// Where the first header that follows the tables of `parent` starts, with the comments above it.
std::size_t place_after(const TomlValue& root, const std::string& text, const std::string& parent) {
    const auto known = root.find(parent);
    const std::size_t last = known && known->size() > 0 ? parts_of(*known).back().span(text)[0] : 0;
    std::size_t place = text.size();
    for (const TomlValue& entry : parent == "kernel" ? std::vector<TomlValue>() : root.entries()) {
        const TomlValue first = entry.size() > 0 ? entry.items().front() : entry;
        if (entry.key() != parent && (entry.key() != "params" || parent != "data") &&
            has_header(first, text) && first.span(text)[0] >= last) {
            place = std::min(place, line_start(text, first.span(text)[0]));
        }
    }
    while (place > 0 && place < text.size() && text[line_start(text, place - 1)] == '#') {
        place = line_start(text, place - 1);
    }
    return place;
}

void insert_block(std::string& text, std::size_t place, const std::string& block) {
    const std::string_view before = std::string_view(text).substr(0, place);
    const char* gap = before.empty() || before.ends_with("\n\n") ? ""
                      : before.ends_with('\n')                   ? "\n"
                                                                 : "\n\n";
    text.insert(place, gap + block + (place < text.size() ? "\n" : ""));
}

/// Between brackets, one of the commas beside it goes with it.
void erase_between_commas(std::string& text, const TomlValue& value, bool has_key) {
    const auto [from, to] = value.span(text);
    const std::size_t before = text.find_last_of(has_key ? "{," : "[,", from - 1);
    const std::size_t after = text.find_first_not_of(" \t\n", to);
    const bool takes_next_comma = text[after] == ',' && (!has_key || text[before] != ',');
    const std::size_t first = !takes_next_comma && text[before] == ',' ? before
                              : has_key                                ? before + 1
                                                                       : from;
    text.erase(first, (takes_next_comma ? after + 1 : to) - first);
}

/// A comment at the end of a value's line stays, but not that of a header.
void erase_lines(std::string& text, const TomlValue& value, bool with_comment) {
    const auto [from, to] = value.span(text);
    const std::size_t start = line_start(text, from);
    const std::size_t next = with_comment
                                 ? line_end(text, to)
                                 : std::min(text.find_first_not_of(" \t", to), text.size());
    text.erase(start, next - start + (text[next] == '\n' ? 1 : 0));
    if (start > 1 && text.compare(start - 2, 2, "\n\n") == 0 &&
        (start == text.size() || text[start] == '\n')) {
        text.erase(start - 1, 1);
    }
}

/// Removes the last piece of what is at `path`. Returns whether that was the value itself.
bool erase_last_piece(std::string& text, const TomlValue& root, const TomlPath& path) {
    TomlValue parent = root;
    bool is_bracketed = false;
    for (std::size_t depth = 1; depth < path.size(); ++depth) {
        parent = require_at(root, {path.begin(), path.begin() + static_cast<long>(depth)});
        is_bracketed = is_bracketed || is_in_one_piece(parent, text);
    }
    TomlValue piece = require_at(root, path);
    bool is_whole = true;
    while (!is_in_one_piece(piece, text) && piece.size() > 0) {
        parent = std::exchange(piece, parts_of(piece).back());
        is_whole = false;
    }
    if (is_bracketed) {
        erase_between_commas(text, piece, parent.is_table());
    } else {
        erase_lines(text, piece, !is_whole || piece.is_table());
    }
    return is_whole;
}

/// In a row of dotted keys, replaces the one that has `after` others behind it, if it is there.
void rename_in_keys(const std::string& text, std::size_t from, std::size_t to, std::size_t after,
                    const std::string& name, std::vector<TextEdit>& edits) {
    for (; after > 0; --after) {
        to = text.rfind('.', to - 1);
        if (to == std::string::npos || to < from) {
            return;
        }
    }
    const std::size_t dot = text.rfind('.', to - 1);
    from = text.find_first_not_of(" \t", dot != std::string::npos && dot >= from ? dot + 1 : from);
    edits.push_back({from, text.find_last_not_of(" \t", to - 1) + 1, name});
}

void rename_above(const TomlValue& value, std::size_t depth, const TomlValue& entry,
                  const std::string& text, const std::string& name, std::vector<TextEdit>& edits) {
    const auto [from, to] = value.span(text);
    std::vector<TextEdit> found;
    if (is_in_one_piece(value, text)) {
        const std::size_t equals = text.rfind('=', from);
        rename_in_keys(text, text.find_last_of("{,\n", equals) + 1, equals, depth, name, found);
    } else if (has_header(value, text)) {
        rename_in_keys(text, text.find_first_not_of('[', from), text.find(']', from), depth, name,
                       found);
    }
    // A table that only a deeper header makes has that header's place, in which it stands earlier.
    for (const TextEdit& edit : found) {
        const std::string old = text.substr(edit.from, edit.to - edit.from);
        if (old == entry.key() || old == toml_text(entry.key())) {
            edits.push_back(edit);
        }
    }
    if (!is_in_one_piece(value, text)) {
        for (const TomlValue& part : parts_of(value)) {
            rename_above(part, depth + (value.is_list() ? 0 : 1), entry, text, name, edits);
        }
    }
}

} // namespace

std::string with_edits(std::string text, std::vector<TextEdit> edits) {
    std::ranges::sort(edits, std::greater(), &TextEdit::from);
    edits.erase(std::ranges::unique(edits, {}, &TextEdit::from).begin(), edits.end());
    for (const TextEdit& edit : edits) {
        text.replace(edit.from, edit.to - edit.from, edit.text);
    }
    return text;
}

std::optional<TomlValue> find_at(const TomlValue& root, const TomlPath& path) {
    std::optional<TomlValue> value = root;
    for (const std::string& step : path) {
        if (value && value->is_list()) {
            const std::size_t index = std::stoul(step);
            value = index < value->size() ? std::optional(value->items()[index]) : std::nullopt;
        } else if (value) {
            value = value->find(step);
        }
    }
    return value;
}

TomlValue require_at(const TomlValue& root, const TomlPath& path) {
    if (auto value = find_at(root, path)) {
        return *value;
    }
    throw root.error(fmt::format("no longer has '{}'", fmt::join(path, ".")));
}

std::string written_text(const TomlValue& value, const std::string& text) {
    const auto [from, to] = value.span(text);
    return std::string(trimmed(text.substr(from, to - from)));
}

bool is_plain_value(const TomlValue& value) {
    return std::ranges::none_of(
        value.items(), [](const TomlValue& item) { return item.is_table() || item.is_list(); });
}

Assignments assignments_of(const TomlValue& table, const std::string& text) {
    Assignments assignments;
    for (const TomlValue& entry : table.entries()) {
        assignments.emplace_back(entry.key(), inline_text(entry, text));
    }
    return assignments;
}

void add_key(std::string& text, const std::string& file, const TomlPath& path,
             const std::string& assignment) {
    const TomlValue root = TomlValue::parse(text, file);
    if (path.size() == 1 && !root.find(path[0])) {
        insert_block(text, place_after(root, text, path[0]),
                     fmt::format("[{}]\n{}\n", path[0], assignment));
        return;
    }
    const TomlValue table = require_at(root, path);
    if (!path.empty() && is_in_one_piece(table, text)) {
        append_inside(text, table, assignment);
        return;
    }
    std::optional<TomlValue> last;
    for (const TomlValue& entry : table.entries()) {
        last = is_in_one_piece(entry, text) ? entry : last;
    }
    if (!last) {
        text.insert(path.empty() ? 0 : line_end(text, table.span(text)[0]),
                    path.empty() ? assignment + "\n" : "\n" + assignment);
        return;
    }
    // The indent, and the dotted keys that lead to this table, are those of its last entry.
    const auto [from, to] = last->span(text);
    const std::size_t start = text.find_last_of("{,\n", from - 1) + 1;
    const std::size_t key = text.rfind(last->key(), from - 1);
    const bool is_quoted = key > 0 && (text[key - 1] == '"' || text[key - 1] == '\'');
    const std::string lead = text.substr(start, key - start - (is_quoted ? 1 : 0));
    if (start > 0 && text[start - 1] != '\n') {
        text.insert(to, "," + lead + assignment);
    } else {
        text.insert(line_end(text, to), "\n" + lead + assignment);
    }
}

void add_table(std::string& text, const std::string& file, const std::string& parent,
               const std::string& name, const Assignments& assignments) {
    const TomlValue root = TomlValue::parse(text, file);
    if (const auto holder = root.find(parent); holder && is_in_one_piece(*holder, text)) {
        append_inside(text, *holder, (name.empty() ? "" : name + " = ") + inline_text(assignments));
        return;
    }
    std::string block = name.empty() ? "[[" + parent + "]]\n" : "[" + parent + "." + name + "]\n";
    for (const auto& [key, value] : assignments) {
        block += toml_key(key) + " = " + value + "\n";
    }
    insert_block(text, place_after(root, text, parent), block);
}

void remove_at(std::string& text, const std::string& file, const TomlPath& path) {
    // A table of dotted keys goes with its last key.
    for (bool is_gone = false; !is_gone;) {
        is_gone = erase_last_piece(text, TomlValue::parse(text, file), path) ||
                  !find_at(TomlValue::parse(text, file), path);
    }
}

void rename_key(const TomlValue& entry, const std::string& text, const std::string& name,
                std::vector<TextEdit>& edits) {
    rename_above(entry, 0, entry, text, name, edits);
}

} // namespace ulpbench
