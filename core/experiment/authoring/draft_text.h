// The guesses that turn a kernel's signature into an experiment.
#pragma once

#include "core/languages/language.h"

namespace ulpbench {

/// `source` is the path to write, relative to the experiment. `entry` may have template arguments.
/// Throws `usage` for a kernel with nothing to write to.
std::string draft_text(const DeclaredKernel& kernel, const Language& language,
                       const std::string& source, const std::string& entry);

} // namespace ulpbench
