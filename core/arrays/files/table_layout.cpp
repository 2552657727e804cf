#include "core/arrays/files/table_layout.h"

#include "core/arrays/files/line_reader.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::size_t most_leading_lines = 1000;

struct LeadingLine {
    int number = 0;
    std::string text;
};

Cells cells_of(std::string_view row, char separator) {
    Cells cells;
    split_cells(row, separator, cells);
    return cells;
}

/// The separators that the row may have, the likeliest first.
std::string candidate_separators(std::string_view row, const ReadOptions& options) {
    const bool commas_are_decimal = options.decimal == ',' && row.find('"') == std::string::npos;
    std::string candidates;
    for (const char separator : {';', '|', '\t', ','}) {
        if (row.find(separator) != std::string::npos && (separator != ',' || !commas_are_decimal)) {
            candidates += separator;
        }
    }
    return candidates + blank_separator;
}

/// The separator that makes the row a list of numbers, if there is one.
std::optional<char> separator_of_numbers(std::string_view row, const ReadOptions& options) {
    for (const char separator : candidate_separators(row, options)) {
        Cells cells = cells_of(row, separator);
        std::erase(cells, "");
        // In "1,5 200,5" or "1 200<tab>" the blank parts two numbers; it groups no thousands.
        const bool may_group = separator == ';' || (separator != ',' && cells.size() > 1);
        const auto fits = [&](std::string_view cell) {
            return is_number(cell) && (may_group || cell.find(' ') == std::string::npos);
        };
        if (!cells.empty() && std::ranges::all_of(cells, fits)) {
            return separator;
        }
    }
    return std::nullopt;
}

/// A number, or something that was meant as one.
bool resembles_number(std::string_view cell) {
    const std::size_t first = cell.find_first_not_of("+-.\"$([");
    const bool has_digit = first != std::string::npos && cell[first] >= '0' && cell[first] <= '9';
    return has_digit || is_number(cell) || is_missing_value(cell);
}

/// pandas heads unnamed columns 0, 1, 2...
bool counts_from_zero(std::span<const std::string_view> cells) {
    for (std::size_t at = 0; at < cells.size(); ++at) {
        if (cells[at] != std::to_string(at)) {
            return false;
        }
    }
    return !cells.empty();
}

Error not_a_row(const LeadingLine& line, const Cells& cells, const ReadOptions& options) {
    const auto bad = std::ranges::find_if(
        cells, [](std::string_view cell) { return !cell.empty() && !is_number(cell); });
    return data_error(
        options,
        fmt::format("cell {}: {}. If this line is a title or header, set skip_rows = {}",
                    bad - cells.begin() + 1,
                    describe_bad_number(bad == cells.end() ? "" : *bad, {}), line.number),
        line.number);
}

Error no_numbers(const std::vector<LeadingLine>& leading, const ReadOptions& options) {
    for (const LeadingLine& line : leading) {
        const Cells cells = cells_of(line.text, candidate_separators(line.text, options).front());
        const auto numbers =
            static_cast<std::size_t>(std::ranges::count_if(cells, resembles_number));
        if (numbers > 0 && 2 * numbers >= cells.size()) {
            return not_a_row(line, cells, options);
        }
    }
    return data_error(options, leading.size() < most_leading_lines
                                   ? "the file has no row of numbers"
                                   : fmt::format("no row of numbers in the first {} lines of text; "
                                                 "set skip_rows to where they start",
                                                 most_leading_lines));
}

/// Finds the header among the lines above the numbers. What lies above the header is a title; a
/// line below it that looks like a damaged row is an error, since skipping it would lose data.
void read_leading_lines(const std::vector<LeadingLine>& leading, std::size_t columns,
                        const ReadOptions& options, TableLayout& layout) {
    for (auto line = leading.rbegin(); line != leading.rend(); ++line) {
        const Cells cells = cells_of(line->text, layout.separator);
        const std::size_t width = filled_width(cells);
        const auto numbers =
            static_cast<std::size_t>(std::ranges::count_if(cells, resembles_number));
        if (numbers > 0 && (width == columns || 2 * numbers > width)) {
            throw not_a_row(*line, cells, options);
        }
        if (numbers == 0 && width >= columns) {
            layout.named_columns = width;
            layout.has_row_labels = width == columns && width > 1 && cells.front().empty();
            return;
        }
    }
}

/// Handles a first row that only numbers the columns.
void read_numbered_header(const Cells& first, LineReader& lines, const ReadOptions& options,
                          TableLayout& layout) {
    const bool has_index = first.front().empty() && counts_from_zero(std::span(first).subspan(1));
    const bool is_numbering = first.size() > 2 && counts_from_zero(first);
    const auto line = has_index || is_numbering ? lines.next() : std::nullopt;
    const Cells second = cells_of(row_content(line.value_or("")), layout.separator);
    if (second.size() != first.size()) {
        return;
    }
    if (has_index && second.front() == "0") {
        layout = {lines.number(), layout.separator, layout.style, first.size(), true};
    } else if (is_numbering && std::ranges::all_of(second, [](std::string_view cell) {
                   return cell.find_first_of(".,") != std::string::npos;
               })) {
        throw data_error(options,
                         fmt::format("this line is ambiguous: it may number the columns. Set "
                                     "skip_rows = {} if so, and skip_rows = {} if it is data",
                                     layout.first_line, layout.first_line - 1),
                         layout.first_line);
    }
}

} // namespace

TableLayout find_table_layout(const Path& path, const ReadOptions& options) {
    LineReader lines(path, options);
    std::vector<LeadingLine> leading;
    while (leading.size() < most_leading_lines) {
        const auto line = lines.next();
        if (!line) {
            break;
        }
        const std::string row(row_content(*line));
        if (row.empty() ||
            static_cast<std::size_t>(lines.number()) <= options.skip_rows.value_or(0)) {
            continue;
        }
        const auto separator = separator_of_numbers(row, options);
        if (!separator) {
            leading.push_back({lines.number(), row});
            continue;
        }
        TableLayout layout{.first_line = lines.number(), .separator = *separator};
        const Cells first = cells_of(row, *separator);
        read_leading_lines(leading, filled_width(first), options, layout);
        if (layout.named_columns == 0 && !options.skip_rows) {
            read_numbered_header(first, lines, options, layout);
        }
        settle_decimal_mark(path, options, layout);
        return layout;
    }
    throw no_numbers(leading, options);
}

} // namespace ulpbench
