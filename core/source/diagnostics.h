// Compiler logs as lists of places and messages.
#pragma once

#include "core/results/run.h"

namespace ulpbench {

/// Reads the logs of GCC, clang, PoCL, NVIDIA's OpenCL and NVRTC. `files` supplies the column
/// where the compiler only draws a caret.
std::vector<Diagnostic> parse_diagnostics(std::string_view log, const SourceFiles& files);

/// NVIDIA's OpenCL compiler ignores "#line", and counts the lines of `text` as "<kernel>". This
/// gives its log the places that the directives meant.
std::string with_directed_places(std::string_view log, std::string_view text);

} // namespace ulpbench
