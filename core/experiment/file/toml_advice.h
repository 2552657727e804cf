// What to write instead, for the usual ways in which a line fails to be TOML.
#pragma once

#include <string>
#include <string_view>

namespace ulpbench {

/// For the line at which the parser stopped. Empty if the mistake is none of the usual ones.
std::string toml_advice(std::string_view line);

} // namespace ulpbench
