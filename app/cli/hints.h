// The commands and flags for the next steps that `core` names, since it knows none of them.
#pragma once

#include "core/base/error.h"
#include "core/results/run.h"

namespace ulpbench::cli {

/// The failure, with the command for its remedy at the end of its message.
Error with_command(const Error& failure);

/// One line for each flag that would get a point of the run measured.
std::vector<std::string> flag_hints(const Run& run);

} // namespace ulpbench::cli
