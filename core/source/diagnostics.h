// Compiler logs as lists of places and messages.
#pragma once

#include "core/results/run.h"

namespace ulpbench {

/// Reads the logs of GCC, clang, PoCL, NVIDIA's OpenCL and NVRTC. `files` supplies the column
/// where the compiler only draws a caret.
std::vector<Diagnostic> parse_diagnostics(std::string_view log, const SourceFiles& files);

} // namespace ulpbench
