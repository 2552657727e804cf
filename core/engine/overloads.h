// Chooses among kernels of one name by the arguments that the experiment gives.
#pragma once

#include "core/experiment/plan/call.h"

namespace ulpbench::engine {

/// The call's entries. One that names several functions of the reading now has the parameters of
/// the one that fits. Throws `experiment` if none does, or more than one.
std::vector<std::string> entries_with_overloads_chosen(const Call& call, const Reading& reading);

} // namespace ulpbench::engine
