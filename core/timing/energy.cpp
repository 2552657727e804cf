#include "core/timing/energy.h"

#include "core/base/clock.h"

#include <cmath>
#include <future>
#include <thread>

namespace ulpbench {
namespace {

constexpr double batch_s = 0.02;
constexpr double longest_step_s = 1;

struct Load {
    std::optional<double> watts;
    double round_s = 0;
};

/// From one step of the counter to another, after the power has had time to rise.
std::optional<double> read_watts(const EnergyPlan& plan) {
    const Stopwatch watch;
    const auto next_step = [&](double after_s) {
        std::this_thread::sleep_for(std::chrono::duration<double>(after_s));
        const Stopwatch waiting;
        const double before = plan.counter();
        double now = before;
        while (now == before && waiting.seconds() < longest_step_s) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            now = plan.counter();
        }
        return std::pair(now, watch.seconds());
    };
    const auto [first_j, first_s] = next_step(0.3 * plan.window_s);
    const auto [last_j, last_s] = next_step(std::max(plan.window_s, plan.call_s));
    return last_j > first_j ? std::optional((last_j - first_j) / (last_s - first_s)) : std::nullopt;
}

Load under_load(const EnergyPlan& plan, const std::function<void()>& round) {
    std::future<std::optional<double>> watts = std::async(std::launch::async, read_watts, plan);
    const Stopwatch watch;
    double rounds = 0;
    for (; watts.wait_for(std::chrono::seconds(0)) != std::future_status::ready; ++rounds) {
        round();
    }
    const double round_s = watch.seconds() / std::max(rounds, 1.0);
    return {watts.get(), round_s};
}

} // namespace

std::optional<double> measure_energy(const EnergyPlan& plan) {
    if (!plan.prepare) {
        const auto repeats =
            static_cast<std::size_t>(std::ceil(batch_s / std::max(plan.call_s, 2e-6)));
        const Load load = under_load(plan, [&] { plan.call(repeats); });
        return load.watts ? std::optional(*load.watts * plan.call_s) : std::nullopt;
    }
    const Load both = under_load(plan, [&] {
        plan.prepare();
        plan.call(1);
    });
    const Load rest = under_load(plan, plan.prepare);
    if (!both.watts || !rest.watts) {
        return std::nullopt;
    }
    const double joules = *both.watts * both.round_s - *rest.watts * (both.round_s - plan.call_s);
    return joules > 0 ? std::optional(joules) : std::nullopt;
}

} // namespace ulpbench
