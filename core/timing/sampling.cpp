#include "core/timing/sampling.h"

#include "core/base/clock.h"
#include "core/timing/yardstick.h"

namespace ulpbench {
namespace {

constexpr double warm_up_share = 0.1;
constexpr double round_share = 0.05;
constexpr std::size_t most_in_round = 100;

/// Long enough for reading the clock to cost under a thousandth.
constexpr double batch_s = 50e-6;

/// Returns how many calls make a sample.
std::size_t warm_up(const SamplingPlan& plan, const std::function<Elapsed(std::size_t)>& run) {
    std::size_t batch = 1;
    const Stopwatch watch;
    while (plan.first_call_s < plan.budget_s && watch.seconds() < warm_up_share * plan.budget_s) {
        const double taken_s = run(batch).host_s;
        batch *= plan.may_batch && taken_s < batch_s ? 2 : 1;
    }
    return batch;
}

} // namespace

Samples take_samples(const SamplingPlan& plan, const std::function<Elapsed(std::size_t)>& run) {
    const std::size_t batch = warm_up(plan, run);
    Samples samples(plan.timer_is_proven);
    double least_s = plan.first_call_s;
    const Stopwatch whole;
    do {
        const Stopwatch round;
        do {
            const Elapsed elapsed = run(batch);
            const double host_s = elapsed.host_s / static_cast<double>(batch);
            samples.add(host_s, elapsed.device_s);
            least_s = std::min(least_s, elapsed.device_s.value_or(host_s));
            if (plan.on_processor) {
                samples.add_yardstick(time_yardstick());
            }
        } while (round.seconds() < round_share * plan.budget_s &&
                 samples.in_round() < most_in_round);
        samples.end_round();
    } while (least_s <= plan.hopeless_s.value_or(least_s) &&
             !samples.are_enough(whole.seconds(), plan.budget_s, !plan.has_neighbours));
    return samples;
}

} // namespace ulpbench
