// Stores and sessions that say on standard error for whom they wait.
#pragma once

#include "app/cli/command.h"
#include "core/runner/session.h"

namespace ulpbench::cli {

/// Only a command that adds runs makes a store that is missing.
Store open_store(const Context& context, IfMissing missing = IfMissing::treat_as_empty);

Session start_session();

} // namespace ulpbench::cli
