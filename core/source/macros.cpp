#include "core/source/macros.h"

#include "core/base/error.h"

namespace ulpbench {
namespace {

/// Follows a macro's expansion among the pending tokens, with the macro's name after it.
constexpr char macro_end_mark = '\n';

Token stringized(const Tokens& argument, Token place) {
    place.kind = Token::Kind::quoted;
    place.text.assign(1, '"');
    for (const char c : spelled(argument, {0, argument.size()})) {
        place.text += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    }
    place.text += '"';
    return place;
}

void paste(Token& left, const Token& right) {
    left.text += right.text;
    left.kind = at(tokenize(left.text), 0).kind;
}

} // namespace

void Macros::define(const Tokens& definition) {
    if (definition.empty()) {
        return;
    }
    Macro macro;
    std::size_t index = 1;
    macro.takes_arguments = at(definition, 1) == "(" && !definition[1].spaced;
    if (macro.takes_arguments) {
        for (index = 2; index < definition.size() && definition[index] != ")"; ++index) {
            macro.variadic = definition[index] == "...";
            if (definition[index].is_word()) {
                macro.parameters.push_back(definition[index].text);
            } else if (macro.variadic && !definition[index - 1].is_word()) {
                macro.parameters.emplace_back("__VA_ARGS__");
            }
        }
        index = std::min(index + 1, definition.size());
    }
    macro.body.assign(definition.begin() + index, definition.end());
    macros_[definition[0].text] = std::move(macro);
}

bool Macros::leave_macro(const Token& token) {
    if (!token.text.starts_with(macro_end_mark)) {
        return false;
    }
    macros_.at(token.text.substr(1)).expanding = false;
    return true;
}

/// `pending` is in reverse order. False if no call follows.
bool Macros::take_arguments(Tokens& pending, const Macro& macro, std::vector<Tokens>& arguments) {
    while (!pending.empty() && leave_macro(pending.back())) {
        pending.pop_back();
    }
    if (pending.empty() || pending.back() != "(") {
        return false;
    }
    pending.pop_back();
    arguments.emplace_back();
    for (int depth = 0; !pending.empty();) {
        Token token = std::move(pending.back());
        pending.pop_back();
        depth += static_cast<int>(token == "(") - static_cast<int>(token == ")");
        if (depth < 0) {
            break;
        }
        const bool in_rest = macro.variadic && arguments.size() == macro.parameters.size();
        if (token == "," && depth == 0 && !in_rest) {
            arguments.emplace_back();
        } else if (!leave_macro(token)) {
            arguments.back().push_back(std::move(token));
        }
    }
    arguments.resize(macro.parameters.size());
    return true;
}

Tokens Macros::substitute(const Macro& macro, const std::vector<Tokens>& arguments,
                          const Token& call) {
    const auto argument_of = [&](const Token& token) -> const Tokens* {
        const auto found = std::ranges::find(macro.parameters, token.text);
        return found == macro.parameters.end() ? nullptr
                                               : &arguments[found - macro.parameters.begin()];
    };
    Tokens result;
    bool left_is_empty = true;
    for (std::size_t index = 0; index < macro.body.size(); ++index) {
        Token token = macro.body[index];
        token.site = call.site;
        token.kept = token.kept || call.kept;
        if (token == "##") {
            continue;
        }
        const bool pasted = at(macro.body, index - 1) == "##";
        Tokens piece{token};
        if (token == "#" && argument_of(at(macro.body, index + 1)) != nullptr) {
            piece = {stringized(*argument_of(macro.body[++index]), token)};
        } else if (const Tokens* argument = argument_of(token)) {
            piece = pasted || at(macro.body, index + 1) == "##" ? *argument : expand(*argument);
        }
        const bool joins = pasted && !left_is_empty;
        left_is_empty = piece.empty() && !joins;
        if (joins && result.back() == ",") {
            // GNU's ", ##__VA_ARGS__" loses its comma when there are no arguments.
            result.resize(result.size() - static_cast<std::size_t>(piece.empty()));
            left_is_empty = piece.empty();
        } else if (joins && !piece.empty()) {
            paste(result.back(), piece.front());
            piece.erase(piece.begin());
        }
        result.insert(result.end(), piece.begin(), piece.end());
    }
    return result;
}

Tokens Macros::expand(const Tokens& tokens) {
    constexpr std::size_t most_tokens = 1'000'000;
    constexpr int most_levels = 200;
    ++depth_;
    Tokens result;
    Tokens pending(tokens.rbegin(), tokens.rend());
    while (!pending.empty()) {
        if (produced_ > most_tokens || depth_ > most_levels) {
            throw Error(ErrorCode::experiment,
                        "the source's macros expand to over a million tokens or 200 levels");
        }
        Token token = std::move(pending.back());
        pending.pop_back();
        if (leave_macro(token)) {
            continue;
        }
        const auto found = token.is_word() ? macros_.find(token.text) : macros_.end();
        std::vector<Tokens> arguments;
        if (found == macros_.end() || token.final || found->second.expanding) {
            token.final = found != macros_.end();
            result.push_back(std::move(token));
        } else if (found->second.takes_arguments &&
                   !take_arguments(pending, found->second, arguments)) {
            result.push_back(std::move(token));
        } else {
            const Tokens body = substitute(found->second, arguments, token);
            found->second.expanding = true;
            pending.push_back({.text = macro_end_mark + token.text});
            pending.insert(pending.end(), body.rbegin(), body.rend());
            produced_ += body.size() + 1;
        }
    }
    --depth_;
    return result;
}

} // namespace ulpbench
