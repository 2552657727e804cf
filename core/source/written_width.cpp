#include "core/source/written_width.h"

#include "core/source/float_names.h"

namespace ulpbench {
namespace {

using Widths = std::vector<ElementType>;

void add_widths(const std::vector<DeclaredParameter>& parameters, bool of_pointers, Widths& votes) {
    for (const DeclaredParameter& parameter : parameters) {
        const auto width = width_of(parameter);
        if (width && parameter.is_pointer == of_pointers) {
            votes.push_back(*width);
        }
    }
}

std::optional<ElementType> elect(const SourceUnit& unit, const std::vector<std::size_t>& used,
                                 Widths votes) {
    for (std::size_t index = 0; index < used.size() && votes.empty(); ++index) {
        votes = widths_in(unit, unit.code, unit.declarations[used[index]].whole);
    }
    if (votes.empty()) {
        return std::nullopt;
    }
    // Of mixed buffers the commonest type follows the precision, and of equals the first.
    return *std::ranges::max_element(
        votes, {}, [&](ElementType width) { return std::ranges::count(votes, width); });
}

} // namespace

std::optional<ElementType> width_of(const DeclaredParameter& parameter) {
    if (parameter.number && is_floating(parameter.number->element)) {
        return parameter.number->element;
    }
    for (const DeclaredParameter& field : parameter.fields) {
        if (const auto width = width_of(field)) {
            return width;
        }
    }
    return std::nullopt;
}

std::optional<ElementType> written_width(const SourceUnit& unit) {
    Widths votes;
    Widths by_value;
    for (std::size_t index = 0; index < unit.entries.size(); ++index) {
        const Tokens& entry = unit.entries[index];
        const Widths named = widths_in(unit, entry, {0, entry.size()});
        votes.insert(votes.end(), named.begin(), named.end());
        if (named.empty()) {
            add_widths(unit.reading->entries[index].parameters, true, votes);
        }
        add_widths(unit.reading->entries[index].parameters, false, by_value);
    }
    std::vector<std::size_t> used;
    for (std::size_t index = 0; index < unit.used.size(); ++index) {
        if (unit.used[index]) {
            used.push_back(index);
        }
    }
    return elect(unit, used, votes.empty() ? by_value : votes);
}

std::optional<ElementType> written_width(const SourceUnit& unit, const DeclaredKernel& kernel,
                                         const std::vector<std::size_t>& used) {
    Widths votes;
    add_widths(kernel.parameters, true, votes);
    if (votes.empty()) {
        add_widths(kernel.parameters, false, votes);
    }
    return elect(unit, used, votes);
}

} // namespace ulpbench
