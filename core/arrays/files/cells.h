// Cutting a line of a table into its cells.
#pragma once

#include <string_view>
#include <vector>

namespace ulpbench {

using Cells = std::vector<std::string_view>;

/// As a separator it stands for any run of blanks and tabs.
inline constexpr char blank_separator = ' ';

/// The line without its comment. Empty if nothing but blanks and separators is left, which is how
/// a spreadsheet saves an empty row.
std::string_view row_content(std::string_view line);

/// The cells, without the blanks and quotes around them. Reuses the memory of `cells`.
void split_cells(std::string_view row, char separator, Cells& cells);

/// The number of cells without the empty ones at the end.
std::size_t filled_width(const Cells& cells);

/// What spreadsheets and statistics programs write for a missing value: "NA", "#DIV/0!".
bool is_missing_value(std::string_view cell);

} // namespace ulpbench
