#include "core/store/lock_wait.h"

#include <fmt/format.h>

#include <thread>

namespace ulpbench {
namespace {

/// Writers take turns all the time. Such a wait is not told of, and not given up for a stop.
constexpr double usual_wait_s = 1;
constexpr double silent_wait_s = 30;
constexpr int longest_pause_ms = 50;

} // namespace

bool LockWait::pause(int earlier) {
    if (earlier == 0) {
        waited_ = {};
        announced_ = false;
    }
    if (waited_.seconds() > usual_wait_s) {
        if (wait_.stop.stop_requested() || (!wait_.notice && waited_.seconds() > silent_wait_s)) {
            return false;
        }
        if (wait_.notice && !std::exchange(announced_, true)) {
            wait_.notice(holder());
        }
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(std::min(earlier + 1, longest_pause_ms)));
    return true;
}

Error LockWait::failure() const {
    if (wait_.stop.stop_requested()) {
        return {ErrorCode::interrupted,
                fmt::format("stopped while {} had the store locked", holder()), store_};
    }
    return {ErrorCode::store,
            fmt::format("{} has kept the store locked for {} s; try again when it has finished",
                        holder(), silent_wait_s),
            store_};
}

std::string LockWait::holder() const {
    // SQLite keeps the locks of a write-ahead log in a file beside the one that links lead to.
    std::error_code none;
    const Path file = std::filesystem::canonical(store_, none);
    return describe_process(lock_holder({file, file.string() + "-shm"}));
}

} // namespace ulpbench
