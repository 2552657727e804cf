// Launches a compiled kernel on the host's cores.
#pragma once

#include "core/engine/engine.h"

namespace ulpbench::engine {

std::unique_ptr<EmulatedProgram> make_program(const BuildRequest& request,
                                              const Settings& settings);

} // namespace ulpbench::engine
