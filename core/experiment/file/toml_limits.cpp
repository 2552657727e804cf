#include "core/experiment/file/toml_limits.h"

#include "core/experiment/formula.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// toml++ recurses for each part. It limits brackets itself, to 256 levels.
constexpr std::size_t max_key_parts = 32;
/// Each takes a hundred bytes or more, and about a microsecond.
constexpr std::size_t max_toml_values = 500'000;

/// Just past the text in quotes that starts at `start`.
std::size_t end_of_quotes(std::string_view toml, std::size_t start) {
    const char quote = toml[start];
    const std::string triple(3, quote);
    const std::size_t width = toml.substr(start).starts_with(triple) ? 3 : 1;
    for (std::size_t at = start + width; at < toml.size(); ++at) {
        if (toml[at] == '\\' && quote == '"') {
            ++at;
        } else if (width == 1 && (toml[at] == quote || toml[at] == '\n')) {
            return at + 1;
        } else if (toml[at] == quote && toml.substr(at).starts_with(triple)) {
            // The text itself may end in quotes.
            return std::min(toml.find_first_not_of(quote, at), toml.size());
        }
    }
    return toml.size();
}

/// Follows the marks outside texts and comments, which is enough to count without parsing.
struct TomlCounts {
    std::size_t dots = 0; ///< In the key or the value at hand. A number has one at most.
    std::size_t values = 0;
    bool in_data = false; ///< Its elements are limited only by the size of the file.

    void add(char mark, std::string_view before) {
        if (mark == '=') {
            const std::string_view key = before.substr(0, before.find_last_not_of(" \t\"'") + 1);
            in_data = key.ends_with("values") || key.ends_with("expected");
            values += 1 + dots;
        } else if (mark == ',' || mark == '[') {
            values += in_data ? 0 : 1;
        } else if (mark == ']') {
            values += dots > 1 ? dots : 0;
        } else if (mark != '\n') {
            dots += mark == '.' ? 1 : 0;
            return;
        }
        dots = 0;
    }
};

} // namespace

void require_within_limits(std::string_view toml, const std::string& file) {
    const auto refusal = [&](std::size_t at, const std::string& message) {
        return Place{file, 1 + static_cast<int>(std::ranges::count(toml.substr(0, at), '\n'))}
            .error(message);
    };
    TomlCounts counts;
    for (std::size_t at = 0; at < toml.size();) {
        const char letter = toml[at];
        counts.add(letter, toml.substr(0, at));
        if (counts.dots >= max_key_parts) {
            throw refusal(at, fmt::format("a key can have at most {} dotted parts", max_key_parts));
        }
        if (counts.values > max_toml_values) {
            throw refusal(
                at, fmt::format("the file has more than {} keys and values", max_toml_values));
        }
        at = letter == '"' || letter == '\'' ? end_of_quotes(toml, at)
             : letter == '#'                 ? toml.find('\n', at)
                                             : at + 1;
    }
}

} // namespace ulpbench
