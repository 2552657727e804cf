#include "core/measure/reporter.h"

#include "core/base/machine.h"
#include "core/base/paths.h"

namespace ulpbench {

FileLock take_machine(Reporter& reporter) {
    reporter.enter(Phase::waiting);
    return FileLock(cache_folder("locks") / host_name());
}

} // namespace ulpbench
