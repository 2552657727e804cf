#include "core/source/macros.h"

#include <array>
#include <cstdlib>

namespace ulpbench {
namespace {

/// Wraps around, so that no condition can overflow.
using Bits = unsigned long long;

int binding_strength(const Token& token) {
    constexpr std::array levels{"||",    "&&",        "|",     "^",   "&",
                                "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    for (std::size_t level = 0; level < levels.size(); ++level) {
        if (token.is_in(levels.at(level))) {
            return static_cast<int>(level) + 1;
        }
    }
    return 0;
}

Bits apply_operator(const Token& symbol, Bits left, Bits right) {
    const auto a = static_cast<__int128_t>(static_cast<long long>(left));
    const auto b = static_cast<__int128_t>(static_cast<long long>(right));
    const std::map<std::string_view, __int128_t> results{{"||", a != 0 || b != 0},
                                                         {"&&", a != 0 && b != 0},
                                                         {"|", a | b},
                                                         {"^", a ^ b},
                                                         {"&", a & b},
                                                         {"==", a == b},
                                                         {"!=", a != b},
                                                         {"<", a < b},
                                                         {">", a > b},
                                                         {"<=", a <= b},
                                                         {">=", a >= b},
                                                         {"<<", left << (right % 64)},
                                                         {">>", a >> (right % 64)},
                                                         {"+", a + b},
                                                         {"-", a - b},
                                                         {"*", a * b},
                                                         {"/", b == 0 ? 0 : a / b},
                                                         {"%", b == 0 ? 0 : a % b}};
    return static_cast<Bits>(results.at(symbol.text));
}

class Condition {
public:
    explicit Condition(Tokens tokens) : tokens_(std::move(tokens)) {}

    Bits choice() {
        const Bits condition = chain(1);
        if (at(tokens_, next_) != "?") {
            return condition;
        }
        ++next_;
        const Bits yes = choice();
        ++next_;
        const Bits no = choice();
        return condition != 0 ? yes : no;
    }

private:
    Bits chain(int least) {
        Bits left = operand();
        while (binding_strength(at(tokens_, next_)) >= least) {
            const Token& symbol = tokens_[next_++];
            left = apply_operator(symbol, left, chain(binding_strength(symbol) + 1));
        }
        return left;
    }

    Bits operand() {
        const Token& token = at(tokens_, next_++);
        if (token == "(") {
            const Bits inner = choice();
            ++next_;
            return inner;
        }
        if (token.is_in("! ~ - +")) {
            const Bits inner = operand();
            return token == "!"   ? static_cast<Bits>(inner == 0)
                   : token == "~" ? ~inner
                   : token == "-" ? -inner
                                  : inner;
        }
        if (token.is_word() && at(tokens_, next_) == "(") {
            next_ = closing(tokens_, next_) + 1; // __has_include and its kin
        }
        return token == "true" ? 1 : std::strtoull(token.text.c_str(), nullptr, 0);
    }

    Tokens tokens_;
    std::size_t next_ = 0;
};

} // namespace

bool Macros::holds(const Tokens& condition) {
    constexpr std::size_t most_tokens = 5000; // bounds the recursion
    Tokens resolved;
    for (std::size_t index = 0; index < condition.size(); ++index) {
        resolved.push_back(condition[index]);
        if (condition[index] == "defined") {
            const bool bracketed = at(condition, index + 1) == "(";
            const bool known = is_defined(at(condition, index + (bracketed ? 2 : 1)).text);
            resolved.back() = {.kind = Token::Kind::number, .text = known ? "1" : "0"};
            index += bracketed ? 3 : 1;
        }
    }
    resolved = expand(resolved);
    return resolved.size() < most_tokens && Condition(resolved).choice() != 0;
}

} // namespace ulpbench
