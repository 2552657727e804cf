// The choices in opening a store: whether to make it, and how to wait for others who use it.
#pragma once

#include "core/base/other_processes.h"

#include <stop_token>

namespace ulpbench {

enum class IfMissing {
    create,
    /// For a caller that adds no run. The file is not touched until the first question, and one
    /// that is not there has no runs.
    treat_as_empty,
};

/// With a `notice`, which is given after a second, the wait for another process's lock lasts until
/// `stop`. Without, it fails after 30 s.
struct StoreWait {
    WaitNotice notice;
    std::stop_token stop;
};

} // namespace ulpbench
