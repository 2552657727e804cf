// The worker's side of a probe: it loads one library, asks it a question, and prints the answers.
#pragma once

#include "core/results/probe_messages.h"

#include <string>
#include <vector>

namespace ulpbench::doctor {

/// Ends the process without running a driver's exit handlers.
[[noreturn]] void answer_probe(const std::vector<std::string>& words);

} // namespace ulpbench::doctor
