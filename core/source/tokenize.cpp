#include "core/base/text.h"
#include "core/source/tokens.h"

#include <algorithm>

namespace ulpbench {
namespace {

bool is_decimal_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_word_byte(char c) {
    return is_decimal_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
           c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

class Scanner {
public:
    Scanner(std::string_view text, int file) : text_(text), file_(file) {}

    Tokens run() {
        position_ = text_.starts_with("\xEF\xBB\xBF") ? 3 : 0;
        for (bool spaced = skip_blanks(); position_ < text_.size(); spaced = skip_blanks()) {
            if (starts_line_) {
                in_directive_ = peek(0) == '#';
            }
            const auto [kind, length] = next_token();
            tokens_.push_back({.kind = kind,
                               .text = std::string(text_.substr(position_, length)),
                               .file = file_,
                               .line = line_,
                               .column = column_,
                               .offset = position_,
                               .length = length,
                               .spaced = spaced,
                               .starts_line = starts_line_,
                               .in_directive = in_directive_,
                               .kept = kept_});
            starts_line_ = false;
            advance(length);
        }
        return std::move(tokens_);
    }

private:
    char peek(std::size_t ahead) const {
        return position_ + ahead < text_.size() ? text_[position_ + ahead] : '\n';
    }

    void advance(std::size_t count) {
        for (const char c : text_.substr(position_, count)) {
            line_ += static_cast<int>(c == '\n');
            // Columns count characters, and UTF-8 continues one with 10xxxxxx.
            column_ = c == '\n' ? 1 : column_ + static_cast<int>((c & 0xC0) != 0x80);
        }
        position_ = std::min(position_ + count, text_.size());
    }

    /// Of a backslash with the line end that it hides; 0 if there is none.
    std::size_t splice_length(std::size_t ahead) const {
        if (peek(ahead) != '\\') {
            return 0;
        }
        std::size_t end = ahead + 1;
        while (peek(end) == ' ' || peek(end) == '\t' || peek(end) == '\r') {
            ++end;
        }
        return peek(end) == '\n' ? end + 1 - ahead : 0;
    }

    std::size_t comment_length() const {
        if (peek(0) == '/' && peek(1) == '*') {
            const std::size_t end = text_.find("*/", position_ + 2);
            return end == text_.npos ? 0 : end + 2 - position_;
        }
        std::size_t length = 0;
        while (peek(0) == '/' && peek(1) == '/' && peek(length) != '\n') {
            length += std::max<std::size_t>(splice_length(length), 1);
        }
        return length;
    }

    void read_pragma(std::string_view comment) {
        comment = trimmed(comment.substr(2));
        if (comment.starts_with("ulpbench:")) {
            const std::string_view command = trimmed(comment.substr(comment.find(':') + 1));
            kept_ = command.starts_with("keep") || (kept_ && !command.starts_with("end"));
        }
    }

    bool skip_blanks() {
        const std::size_t start = position_;
        while (position_ < text_.size()) {
            if (const std::size_t comment = comment_length()) {
                read_pragma(text_.substr(position_, comment));
                advance(comment);
            } else if (const std::size_t splice = splice_length(0)) {
                advance(splice);
            } else if (std::string_view(" \t\n\r\f\v").find(peek(0)) != text_.npos) {
                starts_line_ = starts_line_ || peek(0) == '\n';
                advance(1);
            } else {
                break;
            }
        }
        return position_ > start;
    }

    std::size_t quoted_length(char close) const {
        std::size_t length = 1;
        while (peek(length) != close && peek(length) != '\n') {
            length += peek(length) == '\\' ? std::max<std::size_t>(splice_length(length), 2) : 1;
        }
        return length + static_cast<std::size_t>(peek(length) == close);
    }

    std::size_t raw_string_length() const {
        const std::string_view rest = text_.substr(position_);
        const std::string close = ")" + std::string(rest.substr(2, rest.find('(') - 2)) + "\"";
        const std::size_t end = rest.find(close);
        return end == rest.npos ? rest.size() : end + close.size();
    }

    std::size_t number_length() const {
        for (std::size_t length = 1;; ++length) {
            const char c = peek(length);
            const bool exponent_sign =
                (c == '+' || c == '-') &&
                std::string_view("eEpP").find(peek(length - 1)) != text_.npos;
            const bool separator = c == '\'' && is_word_byte(peek(length + 1));
            if (!is_word_byte(c) && c != '.' && !exponent_sign && !separator) {
                return length;
            }
        }
    }

    std::pair<Token::Kind, std::size_t> next_token() const {
        const char c = peek(0);
        if (c == '"' || c == '\'') {
            return {Token::Kind::quoted, quoted_length(c)};
        }
        if (c == '<' && in_directive_ && tokens_.back() == "include") {
            return {Token::Kind::quoted, quoted_length('>')};
        }
        if (c == 'R' && peek(1) == '"') {
            return {Token::Kind::quoted, raw_string_length()};
        }
        if (is_decimal_digit(c) || (c == '.' && is_decimal_digit(peek(1)))) {
            return {Token::Kind::number, number_length()};
        }
        std::size_t length = 0;
        while (is_word_byte(peek(length))) {
            ++length;
        }
        if (length > 0) {
            return {Token::Kind::word, length};
        }
        for (length = 3; length > 1; --length) {
            const std::string_view symbol = text_.substr(position_, length);
            if (symbol.size() == length &&
                in_list(symbol, "<<= >>= ... <=> :: -> ++ -- << >> <= >= == != && || += -= *= /= "
                                "%= &= |= ^= ##")) {
                break;
            }
        }
        return {Token::Kind::symbol, length};
    }

    std::string_view text_;
    int file_;
    Tokens tokens_;
    std::size_t position_ = 0;
    int line_ = 1;
    int column_ = 1;
    bool starts_line_ = true;
    bool in_directive_ = false;
    bool kept_ = false;
};

} // namespace

Tokens tokenize(std::string_view text, int file) {
    return Scanner(text, file).run();
}

} // namespace ulpbench
