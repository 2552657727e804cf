// Clang reads a source for `core/source`, which then needs no grammar of its own.
#pragma once

#include "core/engine/engine.h"

namespace ulpbench::engine {

/// Readings are kept, since a source is prepared for each precision, reference and run.
std::shared_ptr<const Reading> read_source(const ReadRequest& request, const Target& target);

} // namespace ulpbench::engine
