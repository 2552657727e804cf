// Gives bodies to what a kernel calls and does not define.
#pragma once

#include "core/engine/front/compiler.h"

namespace ulpbench::engine {

/// Compiles and links in OpenCL's built-ins, inline PTX, the host's SIMD instructions, OpenMP's
/// runtime, and those of C's functions that pass floats through memory.
void link_builtins(Unit& unit, Dialect dialect, const Target& target);

/// Of the calls that still have no body, keeps those to the C and C++ libraries that pass no
/// floats, and refuses the rest. Only the kernel as written prints, and not under watch.
void settle_outside_calls(llvm::Module& module, const Settings& settings);

} // namespace ulpbench::engine
