#include "core/timing/crowding.h"

#include <algorithm>

namespace ulpbench {
namespace {

/// The machine's total moves in ticks of 10 ms, so a shorter wait says nothing.
constexpr double shortest_wait_s = 0.02;

} // namespace

double crowding_between(const CoreUse& before, const CoreUse& after) {
    const double ran_s = after.ran_s - before.ran_s;
    const double others_s = after.machine_s - before.machine_s - ran_s;
    const double waited_s = std::min(after.waited_s - before.waited_s, others_s);
    return waited_s >= shortest_wait_s && ran_s > 0 ? waited_s / (waited_s + ran_s) : 0;
}

} // namespace ulpbench
