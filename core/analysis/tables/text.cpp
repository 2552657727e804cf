// Tables as text.
#include "core/base/text.h"
#include "core/analysis/tables/table.h"
#include "core/base/terminal.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

std::size_t letter_count(const std::string& text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

std::string spreadsheet_text(const std::string& raw, char separator) {
    std::string text = printable(raw);
    const std::string_view start = trimmed(text).substr(0, 1);
    if (!start.empty() && std::string_view("=+-@").find(start) != std::string_view::npos) {
        text.insert(0, "'");
    }
    if (text.find_first_of(std::string("\"\r\n\t;") + separator) == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

} // namespace

std::string table_text(const Table& table) {
    std::vector<std::vector<std::string>> lines(1);
    for (const Column& column : table.columns) {
        lines[0].push_back(column.title);
    }
    for (const auto& row : table.rows) {
        auto& line = lines.emplace_back();
        for (const Cell& cell : row) {
            line.push_back(cell.change.empty() ? cell.text : cell.text + " (" + cell.change + ")");
        }
    }
    std::vector<std::size_t> widths(table.columns.size());
    for (auto& line : lines) {
        line.resize(widths.size());
        for (std::size_t at = 0; at < widths.size(); ++at) {
            line[at] = printable(line[at]);
            std::ranges::replace_if(
                line[at], [](char byte) { return byte == '\n' || byte == '\t'; }, ' ');
            widths[at] = std::max(widths[at], letter_count(line[at]));
        }
    }
    std::string text;
    for (const auto& line : lines) {
        std::string row;
        for (std::size_t at = 0; at < widths.size(); ++at) {
            const std::string padding(widths[at] - letter_count(line[at]), ' ');
            row += (table.columns[at].numeric ? padding + line[at] : line[at] + padding) + "  ";
        }
        text += row.substr(0, row.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

std::string table_csv(const Table& table, char separator) {
    std::string text;
    const auto add_line = [&](const auto& entries, const auto& field) {
        for (const auto& entry : entries) {
            text += (&entry == entries.data() ? "" : std::string(1, separator)) + field(entry);
        }
        text += '\n';
    };
    add_line(table.columns,
             [&](const Column& column) { return spreadsheet_text(column.key, separator); });
    for (const auto& row : table.rows) {
        add_line(row, [&](const Cell& cell) {
            return cell.value ? format_number(*cell.value) : spreadsheet_text(cell.text, separator);
        });
    }
    return text;
}

} // namespace ulpbench
