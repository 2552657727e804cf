#include "core/source/tokens.h"

#include <algorithm>

namespace ulpbench {

bool in_list(std::string_view word, std::string_view list) {
    if (word.empty() || word.find(' ') != word.npos) {
        return false;
    }
    for (auto start = list.find(word); start != list.npos; start = list.find(word, start + 1)) {
        const std::size_t end = start + word.size();
        if ((start == 0 || list[start - 1] == ' ') && (end == list.size() || list[end] == ' ')) {
            return true;
        }
    }
    return false;
}

const Token& at(const Tokens& tokens, std::size_t index) {
    static const Token none;
    return index < tokens.size() ? tokens[index] : none;
}

namespace {

std::size_t closing_angle(const Tokens& tokens, std::size_t open) {
    int depth = 0;
    for (std::size_t index = open; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        if (token.is_in("( [")) {
            index = closing(tokens, index);
        } else if (token.is_in("; { } ) ]")) {
            break;
        } else if (token == "<") {
            ++depth;
        } else if (token.is_in("> >>")) {
            depth -= static_cast<int>(token.text.size());
            if (depth <= 0) {
                return index;
            }
        }
    }
    return tokens.size();
}

int bracket_step(const Token& token) {
    if (token.text.size() != 1) {
        return 0;
    }
    const char symbol = token.text[0];
    return static_cast<int>(symbol == '(' || symbol == '[' || symbol == '{') -
           static_cast<int>(symbol == ')' || symbol == ']' || symbol == '}');
}

std::size_t partner(const Tokens& tokens, std::size_t index, int direction) {
    for (int depth = 0; index < tokens.size(); index += direction) {
        depth += bracket_step(tokens[index]);
        if (depth == 0) {
            return index;
        }
    }
    return tokens.size();
}

} // namespace

std::size_t closing(const Tokens& tokens, std::size_t open) {
    return at(tokens, open) == "<" ? closing_angle(tokens, open) : partner(tokens, open, 1);
}

std::size_t opening(const Tokens& tokens, std::size_t close) {
    return partner(tokens, close, -1);
}

std::optional<std::size_t> unpaired_bracket(const Tokens& tokens) {
    std::vector<std::size_t> open;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const int step = bracket_step(tokens[index]);
        if (step > 0) {
            open.push_back(index);
        } else if (step < 0) {
            if (open.empty() ||
                !in_list(tokens[open.back()].text + tokens[index].text, "() [] {}")) {
                return index;
            }
            open.pop_back();
        }
    }
    return open.empty() ? std::nullopt : std::optional(open.back());
}

std::size_t find_outside_brackets(const Tokens& tokens, std::size_t first, std::string_view list) {
    for (std::size_t index = first; index < tokens.size(); ++index) {
        if (tokens[index].is_in(list)) {
            return index;
        }
        if (bracket_step(tokens[index]) > 0) {
            index = closing(tokens, index);
        }
    }
    return tokens.size();
}

std::size_t conditional_operand_end(const Tokens& tokens, std::size_t first) {
    std::size_t end = first;
    for (int open = 0;; ++end) {
        end = find_outside_brackets(tokens, end, "? : , ; ) ] }");
        if (at(tokens, end) != "?" && (open == 0 || at(tokens, end) != ":")) {
            return end;
        }
        open += tokens[end] == "?" ? 1 : -1;
    }
}

std::size_t directive_end(const Tokens& tokens, std::size_t first) {
    std::size_t last = first + 1;
    while (last < tokens.size() && !tokens[last].starts_line) {
        ++last;
    }
    return last;
}

std::vector<TokenRange> split_at_commas(const Tokens& tokens, TokenRange range) {
    std::vector<TokenRange> pieces;
    std::size_t first = range.first;
    for (std::size_t index = first; index < range.last; ++index) {
        if (tokens[index] == ",") {
            pieces.push_back({first, index});
            first = index + 1;
        } else if (tokens[index].is_in("( [ { <")) {
            const std::size_t close = closing(tokens, index);
            index = close < range.last ? close : index;
        }
    }
    if (first < range.last) {
        pieces.push_back({first, range.last});
    }
    return pieces;
}

bool mentions(const Tokens& tokens, TokenRange range, std::string_view list) {
    for (std::size_t index = range.first; index < std::min(range.last, tokens.size()); ++index) {
        if (tokens[index].is_in(list)) {
            return true;
        }
    }
    return false;
}

std::string spelled(const Tokens& tokens, TokenRange range) {
    std::string text;
    for (std::size_t index = range.first; index < std::min(range.last, tokens.size()); ++index) {
        const Token& token = tokens[index];
        if (index > range.first &&
            (token.spaced || (token.is_word() && tokens[index - 1].is_word()))) {
            text += ' ';
        }
        text += token.text;
    }
    return text;
}

} // namespace ulpbench
