// Enums have one table of names, which files, flags and JSON all use.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ulpbench {

/// Builds the table that `names_of(Enum)` returns: the names in the order of the enumerators.
template <class... Text>
constexpr auto name_table(Text... names) {
    return std::array<std::string_view, sizeof...(Text)>{names...};
}

template <class Enum>
concept NamedEnum = requires(Enum value) {
    names_of(value);
};

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
    return names_of(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
    const auto names = names_of(Enum{});
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        return std::nullopt;
    }
    return static_cast<Enum>(found - names.begin());
}

/// Values by name, in the order that the user wrote them.
template <class Value>
using Named = std::vector<std::pair<std::string, Value>>;

/// The value of that name, or null.
template <class List>
auto* find_named(List& list, std::string_view name) {
    const auto found =
        std::ranges::find_if(list, [&](const auto& entry) { return entry.first == name; });
    return found == list.end() ? nullptr : &found->second;
}

template <class List, class Value>
bool contains(const List& list, const Value& value) {
    return std::find(std::begin(list), std::end(list), value) != std::end(list);
}

} // namespace ulpbench
