// A reading as bytes for the cache, and back. Only the build that wrote them can read them.
#pragma once

#include "core/source/reading.h"

namespace ulpbench::engine {

std::string reading_bytes(const Reading& reading);

/// The bytes must be intact.
Reading reading_from(std::string_view bytes);

} // namespace ulpbench::engine
