// C, C++, CUDA and OpenCL C as tokens that remember their place.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ulpbench {

/// Whether `word` is one of the blank-separated words of `list`.
bool in_list(std::string_view word, std::string_view list);

struct Token {
    enum class Kind { symbol, word, number, quoted };

    Kind kind = Kind::symbol;
    std::string text;
    int file = 0; ///< In `SourceUnit::paths`.
    int line = 0;
    int column = 0;
    std::size_t offset = 0; ///< With `length`, the bytes that spell it in its file.
    std::size_t length = 0;
    std::size_t site = 0; ///< The written token that it is, or whose macro call gave it.
    bool spaced = false;  ///< A blank or a comment precedes it.
    bool starts_line = false;
    bool in_directive = false;
    bool kept = false; ///< Between "ulpbench: keep" and "ulpbench: end".

    bool operator==(std::string_view other) const { return text == other; }
    bool is_in(std::string_view list) const { return in_list(text, list); }
    bool is_word() const { return kind == Kind::word; }
};

using Tokens = std::vector<Token>;

/// Half-open, in a list of tokens.
struct TokenRange {
    std::size_t first = 0;
    std::size_t last = 0;
};

/// Never fails: what is malformed is left for the compiler to report. Comments are dropped.
Tokens tokenize(std::string_view text, int file = 0);

/// An empty token beyond either end, so that neighbours can be looked at freely.
const Token& at(const Tokens& tokens, std::size_t index);

/// The partner of a bracket, or `tokens.size()` if it has none. A "<" counts as a bracket.
std::size_t closing(const Tokens& tokens, std::size_t open);
std::size_t opening(const Tokens& tokens, std::size_t close);

/// A round, square or curly bracket that has no partner of its own kind, if there is one.
std::optional<std::size_t> unpaired_bracket(const Tokens& tokens);

/// The first token from `first` on that is in `list` and in no bracket opened on the way.
std::size_t find_outside_brackets(const Tokens& tokens, std::size_t first, std::string_view list);

/// Just past the second or third operand of "?:" that starts at `first`.
std::size_t conditional_operand_end(const Tokens& tokens, std::size_t first);

/// Just past the directive that starts at `first`.
std::size_t directive_end(const Tokens& tokens, std::size_t first);

/// The pieces between the commas that are in no brackets or template arguments.
std::vector<TokenRange> split_at_commas(const Tokens& tokens, TokenRange range);

bool mentions(const Tokens& tokens, TokenRange range, std::string_view list);

/// On one line, with a blank wherever there was one or two words would join.
std::string spelled(const Tokens& tokens, TokenRange range);

} // namespace ulpbench
