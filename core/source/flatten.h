// A source with its defines and local headers as one list of tokens, and that list as text again.
#pragma once

#include "core/source/kernel_source.h"
#include "core/source/tokens.h"

namespace ulpbench {

struct FlatSource {
    std::vector<std::string> paths; ///< The first is "defines", the experiment's own.
    std::vector<std::string> texts;
    Tokens tokens; ///< Directives and all, so that the compiler still decides every `#if`.
    std::vector<std::string> system_headers; ///< With their brackets or quotes.
};

/// The headers that lines such as "#include MACRO" name, by the position that their "#" has.
using ComputedIncludes = std::map<std::size_t, std::string>;

/// Throws `experiment` for headers that multiply beyond reason.
FlatSource flatten(const KernelSource& source, const ComputedIncludes& computed);

/// Text in which a compiler finds each token at the user's file, line and column. Tokens whose
/// text is empty are left out. `offsets` gets the position of each in that text.
std::string placed_text(const Tokens& tokens, const std::vector<std::string>& paths,
                        std::vector<std::size_t>* offsets = nullptr);

} // namespace ulpbench
