// A source with its defines and local headers as one list of tokens, and that list as text again.
#pragma once

#include "core/source/kernel_source.h"
#include "core/source/tokens.h"

namespace ulpbench {

struct FlatSource {
    std::vector<std::string> paths; ///< The first is "defines", the experiment's own.
    std::vector<std::string> texts;
    Tokens tokens; ///< Directives and all, so that the compiler still decides every `#if`.
};

/// Throws `experiment` for headers that multiply beyond reason.
FlatSource flatten(const KernelSource& source);

/// Text in which a compiler finds each token at the user's file, line and column. Tokens whose
/// text is empty are left out.
std::string placed_text(const Tokens& tokens, const std::vector<std::string>& paths);

} // namespace ulpbench
