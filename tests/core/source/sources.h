// Made-up sources, and the real compilers' opinion of what was prepared from them.
#pragma once

#include "core/engine/engine.h"

#include <gmock/gmock.h>

namespace ulpbench {

/// The language follows the ending of `path`.
KernelSource source_of(const std::string& path, const std::string& text,
                       const std::string& entry = "k");

PreparedSource prepared_at(const KernelSource& source, Precision precision);

/// The log of clang for OpenCL C, of g++ or of NVRTC; empty if it had nothing to say.
std::string compiler_log(Dialect dialect, const PreparedSource& prepared);
std::string compiler_log(const KernelSource& source, Precision precision);

bool has_nvrtc();

} // namespace ulpbench
