// Changing the environment of a program whose threads are running, where setenv is not safe.
#pragma once

#include "core/base/process.h"

namespace ulpbench {

/// Holds for `environment_variable` and for every child that is started later.
void change_environment_from_now(const Environment& changes);

/// `changes`, over those that were made so.
Environment with_earlier_changes(Environment changes);

} // namespace ulpbench
