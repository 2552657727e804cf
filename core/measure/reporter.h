// How a measurement talks to the client that watches it.
#pragma once

#include "core/base/files.h"
#include "core/results/messages.h"

namespace ulpbench {

class Reporter {
public:
    virtual ~Reporter() = default;

    /// Restarts the client's time limit, which depends on the phase.
    virtual void enter(Phase phase, const std::string& attempt) = 0;
    void enter(Phase phase) { enter(phase, {}); }

    /// Keeps what the kernel prints from now until `printed` is asked for.
    virtual void listen() = 0;
    virtual std::string printed() = 0;
};

/// Waits until no other worker of this user is timing or computing a reference on this machine.
FileLock take_machine(Reporter& reporter);

} // namespace ulpbench
