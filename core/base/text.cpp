#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <locale>
#include <numeric>
#include <sstream>

namespace ulpbench {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            const std::size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
            diagonal = row[at];
            row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string_view trimmed(std::string_view text) {
    const std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

bool is_word_letter(char letter) {
    return letter == '_' || std::isalnum(letter, std::locale::classic());
}

bool is_identifier(std::string_view text) {
    return !text.empty() && !std::isdigit(text.front(), std::locale::classic()) &&
           std::ranges::all_of(text, is_word_letter);
}

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(std::move(line));
    }
    return lines;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> pieces;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        if (const auto piece = trimmed(text.substr(start, end - start)); !piece.empty()) {
            pieces.emplace_back(piece);
        }
        start = end + 1;
    }
    return pieces;
}

std::string shortened(std::string_view text, std::size_t limit) {
    if (text.size() <= limit) {
        return std::string(text);
    }
    const auto start_of_character = [&](std::size_t at) {
        for (int back = 0; back < 3 && at > 0 && (text[at] & 0xC0) == 0x80; ++back) {
            --at;
        }
        return at;
    };
    return fmt::format("{}...{}", text.substr(0, start_of_character(limit / 2)),
                       text.substr(start_of_character(text.size() - 1 - limit / 2)));
}

std::optional<double> parse_number(std::string_view text) {
    double value = 0;
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value);
    return result.ec == std::errc() && result.ptr == end ? std::optional(value) : std::nullopt;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
    if (candidates.empty()) {
        return {};
    }
    constexpr std::size_t compared_bytes = 64;
    constexpr std::size_t listed_bytes = 500;
    const std::string typed = lower_case(word.substr(0, compared_bytes));
    const auto distance = [&](const std::string& name) {
        return edit_distance(typed,
                             lower_case(std::string_view(name).substr(0, 2 * compared_bytes)));
    };
    const std::string& nearest = *std::ranges::min_element(candidates, {}, distance);
    if (distance(nearest) <= (typed.size() + 1) / 2) {
        return fmt::format("; did you mean '{}'?", nearest);
    }
    return "; choose from " +
           shortened(fmt::format("{}", fmt::join(candidates, ", ")), listed_bytes);
}

std::string format_quantity(double value, std::string_view unit) {
    static constexpr std::array prefixes{"p", "n", "µ", "m", "", "k", "M", "G", "T", "P"};
    if (value == 0 || !std::isfinite(value)) {
        return fmt::format("{} {}", value, unit);
    }
    // 999.6 rounds to 1000, which belongs to the next prefix.
    const double thousands = std::floor(std::log10(std::abs(value) / 0.9995) / 3);
    const int power = std::clamp(static_cast<int>(thousands), -4, 5);
    return fmt::format("{:.3g} {}{}", value / std::pow(1000.0, power), prefixes.at(power + 4),
                       unit);
}

std::string format_seconds(double seconds) {
    return seconds >= 999.5 ? fmt::format("{:.0f} s", seconds) : format_quantity(seconds, "s");
}

std::string format_bytes(double bytes) {
    static constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    std::size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) {
        bytes /= 1024;
    }
    return fmt::format("{:.4g} {}", bytes, units.at(unit));
}

std::string format_number(double value) {
    const bool whole = std::abs(value) < 1e15 && value == std::floor(value);
    return whole ? fmt::format("{:.0f}", value) : fmt::format("{}", value);
}

std::string format_count(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view version() {
    return ULPBENCH_VERSION;
}

} // namespace ulpbench
