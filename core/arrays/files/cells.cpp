#include "core/arrays/files/cells.h"

#include "core/base/names.h"
#include "core/base/text.h"

namespace ulpbench {
namespace {

bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

std::string_view bare_cell(std::string_view cell) {
    while (!cell.empty() && is_blank(cell.back())) {
        cell.remove_suffix(1);
    }
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"') {
        return trimmed(cell.substr(1, cell.size() - 2));
    }
    return cell;
}

bool starts_comment(std::string_view text) {
    if (text.starts_with('#')) {
        return !is_missing_value(text.substr(0, text.find_first_of(" \t,;|")));
    }
    return text.starts_with('%') || text.starts_with('!') || text.starts_with("//");
}

} // namespace

std::string_view row_content(std::string_view line) {
    const auto first = std::ranges::find_if_not(line, is_blank) - line.begin();
    if (starts_comment(line.substr(first))) {
        return {};
    }
    for (std::size_t at = first; (at = line.find('#', at + 1)) != std::string_view::npos;) {
        if (is_blank(line[at - 1]) && starts_comment(line.substr(at))) {
            line = line.substr(0, at);
        }
    }
    return line.find_first_not_of(" \t,;|\f\x1A") == std::string_view::npos ? "" : line;
}

void split_cells(std::string_view row, char separator, Cells& cells) {
    cells.clear();
    const bool by_blanks = separator == blank_separator;
    for (std::size_t start = 0; start <= row.size();) {
        while (start < row.size() && is_blank(row[start]) &&
               (by_blanks || row[start] != separator)) {
            ++start;
        }
        if (by_blanks && start == row.size()) {
            return;
        }
        const bool is_quoted = start < row.size() && row[start] == '"';
        std::size_t end = is_quoted ? std::min(row.find('"', start + 1), row.size()) : start;
        end = by_blanks ? std::find_if(row.begin() + end, row.end(), is_blank) - row.begin()
                        : std::min(row.find(separator, end), row.size());
        cells.push_back(bare_cell(row.substr(start, end - start)));
        start = end + 1;
    }
}

std::size_t filled_width(const Cells& cells) {
    std::size_t width = cells.size();
    while (width > 0 && cells[width - 1].empty()) {
        --width;
    }
    return width;
}

bool is_missing_value(std::string_view cell) {
    static constexpr std::array marks{"na",     "n/a",     "null",   "none",  "-",      "?",
                                      "#n/a",   "#div/0!", "#num!",  "#ref!", "#name?", "#value!",
                                      "#null!", "#nv",     "#zahl!", "#wert!"};
    return cell.size() < 8 && contains(marks, lower_case(cell));
}

} // namespace ulpbench
