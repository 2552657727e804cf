// What is refused before toml++ sees it, since it would run out of stack or of memory.
#pragma once

#include <string>
#include <string_view>

namespace ulpbench {

/// Throws `experiment` for a key of too many parts, or a file of too many values. Any other mistake
/// is left for the parser.
void require_within_limits(std::string_view toml, const std::string& file);

} // namespace ulpbench
