#include "core/source/short_conditionals.h"

namespace ulpbench {
namespace {

bool is_literal(const Tokens& tokens, TokenRange range) {
    range.first += at(tokens, range.first).is_in("- +") ? 1 : 0;
    const Token& token = at(tokens, range.first);
    return range.last == range.first + 1 &&
           (token.kind == Token::Kind::number || token.is_in("INFINITY NAN FLT_MAX FLT_MIN"));
}

} // namespace

void promote_beside_literals(Tokens& written) {
    const Tokens old = written;
    for (std::size_t index = 0; index < old.size(); ++index) {
        if (old[index] != "?") {
            continue;
        }
        const std::size_t limit = old[index].in_directive ? directive_end(old, index) : old.size();
        const TokenRange first{index + 1, conditional_operand_end(old, index + 1)};
        const TokenRange second{first.last + 1,
                                std::min(conditional_operand_end(old, first.last + 1), limit)};
        std::size_t line = index;
        while (line > 0 && !old[line].starts_line) {
            --line;
        }
        const bool is_code = !old[index].in_directive || at(old, line + 1) == "define";
        const TokenRange other = is_literal(old, first) ? second : first;
        // A macro may end up in a condition of the preprocessor, so only floats count there.
        const TokenRange literal = is_literal(old, first) ? first : second;
        if (is_code && second.first < second.last && is_literal(old, literal) &&
            !is_literal(old, other) &&
            (!old[index].in_directive ||
             old[literal.last - 1].text.find('.') != std::string::npos)) {
            written[other.first].text.insert(0, " ::ulpbench::promoted(");
            written[other.last - 1].text += ")";
        }
    }
}

} // namespace ulpbench
