#include "core/timing/crowding.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <unistd.h>

namespace ulpbench {
namespace {

/// The machine's total moves in ticks of 10 ms, so a shorter wait says nothing.
constexpr double shortest_wait_s = 0.02;

double machine_seconds() {
    std::string label;
    double user = 0;
    double nice = 0;
    double system = 0;
    std::ifstream("/proc/stat") >> label >> user >> nice >> system;
    return (user + nice + system) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

} // namespace

CoreUse read_core_use() {
    CoreUse use{.machine_s = machine_seconds()};
    std::error_code absent;
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", absent)) {
        double ran_ns = 0;
        double waited_ns = 0;
        std::ifstream(thread.path() / "schedstat") >> ran_ns >> waited_ns;
        use.ran_s += ran_ns * 1e-9;
        use.waited_s += waited_ns * 1e-9;
    }
    return use;
}

double crowding_between(const CoreUse& before, const CoreUse& after) {
    const double ran_s = after.ran_s - before.ran_s;
    const double others_s = after.machine_s - before.machine_s - ran_s;
    const double waited_s = std::min(after.waited_s - before.waited_s, others_s);
    return waited_s >= shortest_wait_s && ran_s > 0 ? waited_s / (waited_s + ran_s) : 0;
}

} // namespace ulpbench
