#include "core/engine/support/ptx_tokens.h"

#include "core/base/text.h"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace ulpbench::engine::ptx {
namespace {

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_in_word(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("_$.").find(letter) != std::string_view::npos;
}

/// The length of `text` up to the end of `mark`, looking from `start` on. All of it if there is
/// none.
std::size_t through(std::string_view text, std::string_view mark, std::size_t start) {
    const std::size_t found = text.find(mark, start);
    return found == std::string_view::npos ? text.size() : found + mark.size();
}

/// LLVM writes `$$` for a dollar, `$3` or `${3:modifier}` for an operand, and `${:uid}` for `%=`.
std::string unescaped(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        std::size_t length = 1;
        if (text.starts_with("$$")) {
            plain += '$';
            length = 2;
        } else if (text.starts_with("${")) {
            length = through(text, "}", 0);
            const std::string_view number = text.substr(2, text.find_first_of(":}") - 2);
            plain += number.empty() ? "0" : "#" + std::string(number);
        } else {
            plain += text.front() == '$' ? '#' : text.front();
        }
        text.remove_prefix(length);
    }
    return plain;
}

std::size_t word_length(std::string_view text) {
    const bool is_decimal = is_digit(text[0]) && text.find_first_of("xXfFdD") != 1;
    std::size_t length = 1;
    while (length < text.size()) {
        const bool in_exponent = is_decimal && (text[length] == '-' || text[length] == '+') &&
                                 (text[length - 1] == 'e' || text[length - 1] == 'E');
        if (text.substr(length).starts_with("::")) {
            length += 2;
        } else if (is_in_word(text[length]) || in_exponent) {
            ++length;
        } else {
            break;
        }
    }
    return length;
}

std::size_t token_length(std::string_view text) {
    if (is_in_word(text[0]) || text[0] == '%' || text[0] == '#') {
        return word_length(text);
    }
    if (text[0] == '"') {
        return through(text, "\"", 1);
    }
    return text.starts_with("<<") || text.starts_with(">>") ? 2 : 1;
}

std::optional<unsigned long> whole_number(std::string_view digits, int base) {
    unsigned long value = 0;
    const char* const end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, value, base);
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

} // namespace

std::vector<std::string> tokens_of(std::string_view assembly) {
    const std::string plain = unescaped(assembly);
    std::vector<std::string> tokens;
    for (std::string_view rest = trimmed(plain); !rest.empty(); rest = trimmed(rest)) {
        if (rest.starts_with("//")) {
            rest.remove_prefix(through(rest, "\n", 2));
        } else if (rest.starts_with("/*")) {
            rest.remove_prefix(through(rest, "*/", 2));
        } else {
            tokens.emplace_back(rest.substr(0, token_length(rest)));
            rest.remove_prefix(tokens.back().size());
        }
    }
    return tokens;
}

std::optional<std::string> integer_literal(const std::string& token) {
    std::string digits = lower_case(token);
    const bool is_unsigned = digits.ends_with('u');
    digits.resize(digits.size() - (is_unsigned ? 1 : 0));
    const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0b") ? 2 : 0;
    const auto value = base != 0 ? whole_number(std::string_view(digits).substr(2), base)
                                 : whole_number(digits, digits.starts_with('0') ? 8 : 10);
    if (!value) {
        return std::nullopt;
    }
    return std::to_string(*value) + (is_unsigned || *value >> 63 != 0 ? "UL" : "L");
}

std::optional<std::string> float_literal(const std::string& token) {
    const std::string text = lower_case(token);
    const std::string digits = text.substr(std::min<std::size_t>(2, text.size()));
    if (text.starts_with("0f") && digits.size() == 8 && whole_number(digits, 16)) {
        return "as<float>(0x" + digits + "U)";
    }
    if (text.starts_with("0d") && digits.size() == 16 && whole_number(digits, 16)) {
        return "as<double>(0x" + digits + "UL)";
    }
    const bool is_decimal = text.find_first_not_of("0123456789.e+-") == std::string::npos &&
                            text.find_first_of(".e") != std::string::npos && parse_number(text);
    return is_decimal ? std::optional(text) : std::nullopt;
}

} // namespace ulpbench::engine::ptx
