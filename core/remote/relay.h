// The far end of a connection. It starts and watches that machine's workers, so a kernel that
// crashes costs neither the log-in nor the place in the queue.
#pragma once

#include "core/base/clock.h"

#include <string_view>

namespace ulpbench {

/// As the worker's first argument. The idle limit in seconds follows.
constexpr std::string_view relay_flag = "--relay";

/// Ends the process when its input closes, or when it has had no job for `idle_limit`.
[[noreturn]] void serve_relay(Seconds idle_limit);

} // namespace ulpbench
