// Shows what rewriting did to a source.
#pragma once

#include "core/source/flatten.h"

namespace ulpbench {

/// Each file's text as its tokens now spell it.
SourceFiles respelled_files(const FlatSource& source);

/// A unified diff from each file's text to what its tokens now spell.
std::string changes_as_diff(const FlatSource& source);

} // namespace ulpbench
