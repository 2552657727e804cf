// The set-up checks behind the wizard and `ulpbench-cli doctor`. They change nothing, and every
// driver is loaded in a child process.
#pragma once

#include "core/doctor/check.h"
#include "core/doctor/system.h"
#include "core/remote/hosts.h"

namespace ulpbench::doctor {

/// Gets each area's checks, in order, as soon as they are known. Called on the calling thread.
using AreaObserver = std::function<void(Area, const Checks&)>;

/// Runs all areas side by side. Throws `interrupted` on `stop`.
Report examine(const System& system, const AreaObserver& observer, const std::stop_token& stop);

/// Logs in to a host, and has the same checks made there; under Slurm, inside an allocation.
/// `queued` is called if that has to be waited for.
Report examine_host(const Host& host, const std::function<void()>& queued,
                    const std::stop_token& stop);

} // namespace ulpbench::doctor
