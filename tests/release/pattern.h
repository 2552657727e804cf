// Holds a JSON document to the pattern that a release left of it.
#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

namespace ulpbench::release {

/// A line for each place where `found` breaks `pattern`; none if it fits.
///
/// An object may have more keys than its pattern. An array must have the same elements in the same
/// order, except that {"<includes>": [...]} asks only for those listed, anywhere. "<string>",
/// "<number>", "<boolean>", "<array>" and "<object>" stand for any value of that type.
std::vector<std::string> mismatches(const nlohmann::json& pattern, const nlohmann::json& found,
                                    const std::string& place = "");

} // namespace ulpbench::release
