#include "core/reference/widening/dialects.h"

namespace ulpbench {
namespace {

/// "extern __shared__ T name[];" becomes a reference to the group's dynamic memory.
void bind_dynamic_shared(const SourceUnit& unit, Tokens& code, TokenRange statement) {
    for (std::size_t index = statement.first; index < statement.last; ++index) {
        if (code[index].is_in("extern __shared__")) {
            code[index].text = code[index] == "extern" ? "thread_local" : "";
        }
    }
    for (const std::size_t name : declarators(unit.code, statement)) {
        code[name].text = "(&" + code[name].text + ")";
        const std::size_t end = find_outside_brackets(unit.code, name, ", ;");
        code[end].text = " = ::ulpbench::wide::DynamicShared{}" + code[end].text;
    }
}

void translate_shared(const SourceUnit& unit, Tokens& code, std::size_t index) {
    TokenRange statement{index, find_outside_brackets(unit.code, index, ";")};
    while (statement.first > 0 && !unit.code[statement.first - 1].is_in("; { }")) {
        --statement.first;
    }
    if (statement.last < code.size() && mentions(unit.code, statement, "extern")) {
        bind_dynamic_shared(unit, code, statement);
    } else {
        code[index].text = "thread_local";
    }
}

void mark_returns(const SourceUnit& unit, Tokens& code) {
    for (const Declaration& function : unit.declarations) {
        if (!function.has_body || !mentions(unit.code, function.head, "__global__")) {
            continue;
        }
        for (std::size_t index = function.body.first; index < function.body.last; ++index) {
            if (code[index] == "return" && code[index + 1] == ";") {
                code[index].text = "return ::ulpbench::wide::leave()";
            }
        }
    }
}

} // namespace

void translate_cuda(const SourceUnit& unit, Tokens& code) {
    mark_returns(unit, code);
    for (std::size_t index = 0; index < code.size(); ++index) {
        Token& token = code[index];
        if (token == "__shared__") {
            translate_shared(unit, code, index);
        } else if (token == "cuda" && at(code, index + 2) == "std") {
            token.text = code[index + 1].text = "";
        }
    }
}

} // namespace ulpbench
