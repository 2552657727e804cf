#include "core/source/float_names.h"
#include "core/source/rewrite.h"

namespace ulpbench {
namespace {

/// Whether the word at `index` is being declared, as a type or as a variable.
bool is_being_declared(const Tokens& code, std::size_t index) {
    const Token& next = at(code, index + 1);
    if (at(code, index - 1) == ",") {
        return next.is_in("; =");
    }
    std::size_t type = index - 1;
    while (at(code, type).is_in("* & restrict __restrict __restrict__")) {
        --type;
    }
    const bool after_type = at(code, type).is_word() && !code[type].is_in("const volatile new");
    return after_type && next.is_in("; , = ) [ > __attribute__");
}

/// The widths of the entry's pointers, or of its other parameters.
std::vector<ElementType> parameter_widths(const SourceUnit& unit, const Tokens& entry,
                                          bool pointers) {
    std::vector<ElementType> widths;
    const Declaration* definition = unit.definition(entry);
    const TokenRange parameters = definition != nullptr ? definition->parameters : TokenRange{};
    for (const TokenRange& parameter : split_at_commas(unit.code, parameters)) {
        const auto found = widths_in(unit, unit.code, parameter);
        if (!found.empty() && mentions(unit.code, parameter, "* [") == pointers) {
            widths.push_back(found.front());
        }
    }
    return widths;
}

} // namespace

bool needs_real_name(const SourceUnit& unit, const std::string& name) {
    bool needed = false;
    for (std::size_t index = 0; index < unit.code.size(); ++index) {
        if (unit.code[index] == name && !at(unit.code, index - 1).is_in(". -> ::")) {
            if (is_being_declared(unit.code, index)) {
                return false;
            }
            // Only a type is called, and std::complex's function of that name.
            needed = needed || at(unit.code, index + 1) != "(" ||
                     !contains(unit.system_headers, "<complex>");
        }
    }
    for (const Tokens& entry : unit.entries) {
        needed = needed || mentions(entry, {0, entry.size()}, name);
    }
    return needed && !unit.macros.contains(name);
}

bool needs_real(const SourceUnit& unit) {
    return std::ranges::any_of(std::array{"real", "real2", "real3", "real4", "real8", "real16"},
                               [&](const char* name) { return needs_real_name(unit, name); });
}

std::optional<ElementType> written_width(const SourceUnit& unit) {
    std::vector<ElementType> votes;
    for (const Tokens& entry : unit.entries) {
        auto widths = widths_in(unit, entry, {0, entry.size()});
        widths = widths.empty() ? parameter_widths(unit, entry, true) : widths;
        votes.insert(votes.end(), widths.begin(), widths.end());
    }
    for (std::size_t index = 0; index < unit.entries.size() && votes.empty(); ++index) {
        votes = parameter_widths(unit, unit.entries[index], false);
    }
    for (std::size_t index = 0; index < unit.declarations.size() && votes.empty(); ++index) {
        if (unit.used[index]) {
            votes = widths_in(unit, unit.code, unit.declarations[index].whole);
        }
    }
    if (votes.empty()) {
        return std::nullopt;
    }
    // Of mixed buffers the commonest type follows the precision, and of equals the first.
    return *std::ranges::max_element(
        votes, {}, [&](ElementType width) { return std::ranges::count(votes, width); });
}

} // namespace ulpbench
