#include "core/measure/reporter.h"

#include "core/base/machine.h"
#include "core/base/other_processes.h"
#include "core/base/paths.h"

namespace ulpbench {

FileLock take_machine(Reporter& reporter) {
    reporter.enter(Phase::waiting);
    return FileLock(cache_folder("locks") / host_name(), [&](int worker) {
        reporter.enter(Phase::waiting, describe_process(parent_process(worker)));
    });
}

} // namespace ulpbench
