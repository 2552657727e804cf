// One call of the host's compiler: what it made, and all that it read for that.
#pragma once

#include "core/backends/host/host_code.h"

namespace ulpbench {

struct HostOutput {
    std::string bytes;
    std::string log;
    InputFiles inputs;
};

/// Compiles `text` in place of the build's own. `stage` is "-shared" or "-S". Throws BuildError,
/// and `system` if the disk is full.
HostOutput run_host_compiler(const HostBuild& build, const std::string& text,
                             const std::string& stage);

} // namespace ulpbench
