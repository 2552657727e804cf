// Separates the device's part of a CUDA file from the host program around it.
#pragma once

#include "core/source/unit.h"

namespace ulpbench {

/// For each declaration, whether device code cannot use it. All false but for CUDA.
std::vector<bool> host_only(const SourceUnit& unit);

/// Empties the written tokens of host functions, of what only they use, and of the host's headers.
void drop_host_code(SourceUnit& unit);

/// Empties the "#include" lines of headers that NVRTC lacks, and makes the others optional.
void drop_host_headers(Tokens& written);

} // namespace ulpbench
