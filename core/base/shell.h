// Quoting for POSIX shells.
#pragma once

#include <string>

namespace ulpbench {

/// The text as one word of a command.
std::string shell_word(const std::string& text);

} // namespace ulpbench
