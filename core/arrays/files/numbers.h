// Numbers as programs, spreadsheets and people write them.
#pragma once

#include "core/arrays/types.h"

namespace ulpbench {

struct NumberStyle {
    char decimal = '.';
    /// The user named the decimal mark, so the other mark in "1,234" groups thousands.
    bool is_stated = false;
};

/// Also reads 1.5D+03, 0x1p-3, NaN, Inf and digits in groups of three. Nothing for other text, and
/// for a number beyond the range of f64.
std::optional<double> parse_number(std::string_view text, NumberStyle style);

/// With either decimal mark.
bool is_number(std::string_view text);

/// The number with all its digits, if it was written with more than an f64 needs, or is a whole
/// number that an f64 may not hold. `text` must be one that `parse_number` reads.
std::optional<Wide> parse_long_number(std::string_view text, NumberStyle style);

/// The decimal mark that a number must have: nothing for "12", and for "1,234" or "1.234".
std::optional<char> evident_decimal(std::string_view text);

/// Why `parse_number` gave nothing, and what to do: "'1.2x' is not a number".
std::string describe_bad_number(std::string_view text, NumberStyle style);

} // namespace ulpbench
