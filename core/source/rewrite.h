// Gives a kernel that was written for one floating type another, by replacing tokens.
#pragma once

#include "core/source/unit.h"

namespace ulpbench {

/// Whether the source or an entry uses this name, one of `real` and its vectors, without
/// defining it.
bool needs_real_name(const SourceUnit& unit, const std::string& name);
bool needs_real(const SourceUnit& unit);

/// The floating type that the entries' buffers are written with; missing if there is none.
std::optional<ElementType> written_width(const SourceUnit& unit);

/// Replaces `from` in the written tokens and entries, and returns the change as a unified diff.
/// Throws `unsupported`, with the line, for code that has a meaning at one width only.
std::string rewrite_precision(SourceUnit& unit, ElementType from, ElementType to);

} // namespace ulpbench
