#include "core/timing/energy.h"

#include "core/base/clock.h"

#include <gtest/gtest.h>

#include <thread>

namespace ulpbench {
namespace {

TEST(Energy, ACounterThatStandsStillGivesNone) {
    EXPECT_EQ(
        measure_energy(
            {[] { return 5.0; }, 1e-3, {}, [](std::size_t) { std::this_thread::yield(); }, 0.01}),
        std::nullopt);
}

TEST(Energy, IsThePowerOverTheTimeOfACall) {
    const Stopwatch watch;
    const auto at_200_watts = [&] { return 200 * watch.seconds(); };
    const auto pause = [] { std::this_thread::sleep_for(std::chrono::microseconds(50)); };
    for (const std::function<void()>& prepare :
         {std::function<void()>(), std::function<void()>(pause)}) {
        const auto joules =
            measure_energy({at_200_watts, 0.01, prepare, [&](std::size_t) { pause(); }, 0.3});
        EXPECT_NEAR(joules.value_or(0), 2, 0.5);
    }
}

} // namespace
} // namespace ulpbench
