// Asks a device's compiler about the macros that a source tests, so that the engine takes the same
// branches.
#pragma once

#include "core/engine/engine.h"

namespace ulpbench {

/// The names in the source's conditions that only a compiler would define.
std::vector<std::string> tested_macros(const KernelSource& source);

/// By building and running a small kernel, once for each process.
engine::Macros ask_for_macros(Device& device, const BuildRequest& request,
                              const std::vector<std::string>& names);

} // namespace ulpbench
