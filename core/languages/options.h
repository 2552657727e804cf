// Which compiler options may be used before the user has asked for a run. An option can start a
// program or overwrite a file, so only those that a language lists get through.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ulpbench {

/// Options that run nothing and write nothing, as lists of blank-separated words. A plain value has
/// only letters, digits and "_.+-=", so it names no response file and hides no further option.
struct HarmlessOptions {
    std::string_view whole;  ///< "-ffast-math" stands for "-fno-fast-math" too.
    std::string_view starts; ///< The rest of the word is a plain value.
    /// A plain value or an absolute path of them follows, in the same word or as the next.
    std::string_view with_value;
};

struct SortedOptions {
    std::vector<std::string> harmless;
    std::vector<std::string> withheld;
};

SortedOptions sort_options(const std::vector<std::string>& options, const HarmlessOptions& allowed);

} // namespace ulpbench
