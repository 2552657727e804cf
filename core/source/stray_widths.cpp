#include "core/source/stray_widths.h"

#include "core/source/float_names.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::string_view expression_bounds = "( ) [ ] { } , ; = ? : return && || *= /= += -=";

bool is_double_constant(const Token& token) {
    return token.text.starts_with("M_") && !f32_name(token.text, Dialect::cpp).empty();
}

std::string f32_cause(const SourceUnit& unit, std::size_t index) {
    const Token& token = unit.code[index];
    const Token& next = at(unit.code, index + 1);
    const auto literal = float_literal(token);
    if ((literal && literal->is_f32() && !literal->is_exact_in_f32()) ||
        (token.text.starts_with("M_") && token.text.ends_with("_F"))) {
        return fmt::format("{} is rounded to f32", token.text);
    }
    if (next == "(" && is_f32_function(token.text, unit.dialect) && !unit.declares(token.text)) {
        return fmt::format("{} computes in f32", token.text);
    }
    // Pointers are to data that is meant to be f32, and so are images.
    if (floating_width(token.text, unit.dialect) == ElementType::f32 &&
        !next.is_in("* > , const") && at(unit.code, index - 2) != "sizeof" &&
        !mentions(unit.code, {index - std::min<std::size_t>(index, 8), index + 8}, "read_imagef")) {
        return fmt::format("a {} holds only f32", token.text);
    }
    return {};
}

/// The operands and operators around a token, up to the nearest bracket, comma or assignment.
TokenRange expression_around(const Tokens& code, TokenRange inner) {
    while (inner.first > 0 && (code[inner.first - 1].is_in(") ]") ||
                               !code[inner.first - 1].is_in(expression_bounds))) {
        const std::size_t open = opening(code, inner.first - 1);
        if (open == code.size() || at(code, open - 1).is_in("if for while")) {
            break;
        }
        inner.first = open;
    }
    inner.last = find_outside_brackets(code, inner.last, ") ] } , ; = ? : && ||");
    return inner;
}

/// Whether the double constant in `range` meets a variable before anything narrows it.
bool widens_arithmetic(const Tokens& code, TokenRange range) {
    const std::size_t before = range.first - (at(code, range.first - 1).is_in("+ -") ? 2 : 1);
    const bool is_cast =
        at(code, before) == ")" && at(code, before - 2) == "(" && !at(code, before - 3).is_word();
    if (is_cast || (at(code, before) == ")" && at(code, before - 1).is_in("real float"))) {
        return false;
    }
    range = expression_around(code, range);
    for (std::size_t index = range.first; index < range.last; ++index) {
        if (code[index].is_word() && !is_double_constant(code[index])) {
            return true;
        }
    }
    const Token& outside = at(code, range.first - 2);
    if (at(code, range.first - 1) == "(" && at(code, range.last) == ")" &&
        (outside == "return" || !(outside.is_word() || outside == ">"))) {
        return widens_arithmetic(code, {range.first - 1, range.last + 1});
    }
    return at(code, range.first - 1).is_in("*= /= += -=");
}

std::string f64_cause(const SourceUnit& unit, std::size_t index) {
    const Token& token = unit.code[index];
    const auto literal = float_literal(token);
    const bool is_double = literal ? literal->suffix.empty() && !literal->is_exact_in_f32()
                                   : is_double_constant(token);
    if (!is_double || !widens_arithmetic(unit.code, {index, index + 1})) {
        return {};
    }
    // A statement that names double, or sets a constant, does so on purpose or at no cost.
    for (std::size_t back = index; back > 0 && !unit.code[back].is_in("; { }"); --back) {
        if (unit.code[back].is_in("double constexpr")) {
            return {};
        }
    }
    return token.text + " is a double, so its expression is computed in f64";
}

} // namespace

std::optional<Finding> find_stray_width(const SourceUnit& unit, Precision precision) {
    const bool wide = precision == Precision::f64;
    const Token* first = nullptr;
    std::string cause;
    std::vector<std::string> places;
    for (std::size_t number = 0; number < unit.declarations.size(); ++number) {
        const Declaration& declaration = unit.declarations[number];
        if (!unit.used[number] || twin_of(unit, declaration, unit.declarations) != nullptr) {
            continue;
        }
        for (std::size_t index = declaration.whole.first; index < declaration.whole.last; ++index) {
            const Token& token = unit.code[index];
            const std::string found = wide ? f32_cause(unit, index) : f64_cause(unit, index);
            if (token.kept || found.empty() || contains(places, unit.place(token))) {
                continue;
            }
            places.push_back(unit.place(token));
            if (first == nullptr) {
                first = &token;
                cause = found;
            }
        }
    }
    if (first == nullptr) {
        return std::nullopt;
    }
    constexpr std::size_t most_listed = 5;
    for (std::size_t index = 1; index < std::min(places.size(), most_listed); ++index) {
        cause += (index == 1 ? " (also " : ", ") + places[index];
    }
    cause += places.size() > most_listed ? " and more)" : places.size() > 1 ? ")" : "";
    if (wide) {
        return unit.finding(FindingCode::f32_in_f64, *first,
                            cause + ", which limits this f64 kernel to about 7 digits. Use the "
                                    "kernel's own type, as in (real)0.1 and sqrt(x).");
    }
    return unit.finding(FindingCode::f64_in_f32, *first,
                        cause + ", which costs time on most GPUs. Cast it to the kernel's own "
                                "type, as in (real)0.1.");
}

} // namespace ulpbench
