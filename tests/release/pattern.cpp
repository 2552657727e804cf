#include "tests/release/pattern.h"

#include <algorithm>
#include <cmath>

namespace ulpbench::release {
namespace {

using nlohmann::json;
using Mismatches = std::vector<std::string>;

constexpr const char* includes_key = "<includes>";

bool fits_value(const json& pattern, const json& found) {
    if (pattern.is_number_float() && found.is_number()) {
        // A figure that is worked out from stored ones may be rounded in another order.
        constexpr double tolerance = 1e-12;
        const double wanted = pattern.get<double>();
        return std::abs(found.get<double>() - wanted) <= tolerance * std::abs(wanted);
    }
    return pattern == found || pattern == "<" + std::string(found.type_name()) + ">";
}

void add_mismatches(Mismatches& all, const Mismatches& more) {
    all.insert(all.end(), more.begin(), more.end());
}

Mismatches missing_elements(const json& wanted, const json& found, const std::string& place) {
    Mismatches all;
    for (const json& element : wanted) {
        const auto fits = [&](const json& one) { return mismatches(element, one).empty(); };
        if (std::none_of(found.begin(), found.end(), fits)) {
            all.push_back(place + " lacks " + element.dump() + " in " + found.dump());
        }
    }
    return all;
}

Mismatches element_mismatches(const json& pattern, const json& found, const std::string& place) {
    if (pattern.size() != found.size()) {
        return {place + " has " + std::to_string(found.size()) + " elements, not " +
                std::to_string(pattern.size())};
    }
    Mismatches all;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        add_mismatches(all, mismatches(pattern[at], found[at], place + "/" + std::to_string(at)));
    }
    return all;
}

Mismatches key_mismatches(const json& pattern, const json& found, const std::string& place) {
    Mismatches all;
    for (const auto& entry : pattern.items()) {
        const std::string inner = place + "/" + entry.key();
        if (found.contains(entry.key())) {
            add_mismatches(all, mismatches(entry.value(), found[entry.key()], inner));
        } else {
            all.push_back(inner + " is missing");
        }
    }
    return all;
}

} // namespace

Mismatches mismatches(const json& pattern, const json& found, const std::string& place) {
    if (pattern.contains(includes_key)) {
        if (found.is_array()) {
            return missing_elements(pattern[includes_key], found, place);
        }
    } else if (pattern.is_object() && found.is_object()) {
        return key_mismatches(pattern, found, place);
    } else if (pattern.is_array() && found.is_array()) {
        return element_mismatches(pattern, found, place);
    } else if (fits_value(pattern, found)) {
        return {};
    }
    return {place + " is " + found.dump() + ", not " + pattern.dump()};
}

} // namespace ulpbench::release
