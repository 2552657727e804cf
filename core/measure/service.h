// The worker's life: jobs from standard input, events to standard output.
#pragma once

namespace ulpbench {

/// Ends the process when its input closes.
[[noreturn]] void serve_jobs();

} // namespace ulpbench
