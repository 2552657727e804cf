// Gives a kernel that was written for one floating type another, by replacing tokens.
#pragma once

#include "core/source/unit.h"

namespace ulpbench {

/// Replaces `from` in the unit's tokens and entries, and returns the change as a unified diff.
/// Throws `unsupported`, with the line, for code that has a meaning at one width only.
std::string rewrite_precision(SourceUnit& unit, ElementType from, ElementType to);

} // namespace ulpbench
