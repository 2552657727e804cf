#include "core/base/environment_changes.h"

#include <mutex>

namespace ulpbench {
namespace {

std::mutex standing_changes_mutex;

Environment& standing_changes() {
    static Environment changes;
    return changes;
}

} // namespace

void change_environment_from_now(const Environment& changes) {
    const std::scoped_lock lock(standing_changes_mutex);
    for (const auto& [name, value] : changes) {
        standing_changes()[name] = value;
    }
}

Environment with_earlier_changes(Environment changes) {
    const std::scoped_lock lock(standing_changes_mutex);
    changes.insert(standing_changes().begin(), standing_changes().end());
    return changes;
}

} // namespace ulpbench
