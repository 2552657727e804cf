// Results as rows and columns, for the window, the terminal and spreadsheets.
#pragma once

#include "core/analysis/labels.h"

namespace ulpbench {

struct Column {
    std::string key;   ///< The heading in CSV: "median_s".
    std::string title; ///< The heading for people: "Time".
    std::string meaning;
    bool numeric = false;
};

struct Cell {
    std::string text;            ///< For people: "1.25 µs".
    std::optional<double> value; ///< In base units, for sorting and for spreadsheets.
    std::string change;          ///< Against the baseline: "+12%".
    std::string note;            ///< For a tooltip.
    Tone tone = Tone::neutral;
};

struct Table {
    std::vector<Column> columns;
    std::vector<std::vector<Cell>> rows;
};

enum class TableDetail {
    brief, ///< Fits a terminal.
    shown, ///< Every column in which some point has a value.
    fixed, ///< Every column, so that scripts can rely on them.
};

/// Row i is `run.points[i]`.
Table run_table(const Run& run, TableDetail detail, const Run* baseline = nullptr);

/// The worst elements of an output: index, inputs, value, f64 value, true value and ULPs.
/// A value's `note` holds the part of its text from the first wrong digit on.
Table worst_elements_table(const OutputErrors& output);

/// Aligned columns under their titles, without control characters.
std::string table_text(const Table& table);

/// CSV, or with a tab as the separator what a spreadsheet takes from the clipboard. Numbers are in
/// base units, and text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string table_csv(const Table& table, char separator = ',');

} // namespace ulpbench
