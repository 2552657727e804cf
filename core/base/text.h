// Small helpers for text, and quantities written as people read them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ulpbench {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

/// An ASCII letter or digit, or an underscore.
bool is_word_letter(char letter);

/// ASCII letters, digits and underscores, and no digit first.
bool is_identifier(std::string_view text);

/// The pieces between separators, trimmed, without the empty ones.
std::vector<std::string> split(std::string_view text, char separator);

/// Without their line feeds.
std::vector<std::string> lines_of(const std::string& text);

/// At most about `limit` bytes of it: the start and the end, with "..." between them.
std::string shortened(std::string_view text, std::size_t limit);

/// The number that the whole text spells, with a decimal point whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// "; did you mean 'x'?" for the candidate nearest to a mistyped word, or a list of them
/// when none is near.
std::string suggestion(std::string_view word, const std::vector<std::string>& candidates);

/// Three significant digits with an SI prefix: "1.25 µs", "51.7 TFLOP/s".
std::string format_quantity(double value, std::string_view unit);
std::string format_seconds(double seconds);
/// "48 KiB".
std::string format_bytes(double bytes);
/// Whole numbers in full, others in the fewest digits that read back the same.
std::string format_number(double value);
/// "1 element", "3 elements".
std::string format_count(std::size_t count, std::string_view noun);

std::string_view version();

} // namespace ulpbench
