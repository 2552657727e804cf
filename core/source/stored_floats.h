// Gives an OpenCL kernel 16-bit buffers on a device that cannot compute in 16 bits.
#pragma once

#include "core/source/unit.h"

namespace ulpbench {

struct StoredSource {
    std::string prelude; ///< The stored types, with their loads and stores.
    Tokens code;
};

/// The unit computes in f32. Its global and constant pointers to floats and their vectors, or only
/// those to `real`, come to point at `stored` values, which each access converts. Throws
/// `unsupported`, with the line, for structs in buffers and for writes to single lanes.
StoredSource with_stored_floats(const SourceUnit& unit, bool only_real, ElementType stored);

} // namespace ulpbench
