#include "core/timing/sampling.h"

#include "core/base/clock.h"
#include "core/base/yardstick.h"
#include "core/timing/crowding.h"

namespace ulpbench {
namespace {

constexpr double warm_up_share = 0.1;
constexpr double round_share = 0.05;
constexpr std::size_t most_in_round = 100;

/// For calls that take no time at all.
constexpr std::size_t largest_batch = std::size_t{1} << 20;

bool is_too_short(const SamplingPlan& plan, std::size_t batch, const Elapsed& elapsed) {
    return batch < largest_batch && plan.batch_s > 0 &&
           elapsed.device_s.value_or(elapsed.host_s) < plan.batch_s;
}

Elapsed divided(Elapsed elapsed, std::size_t batch) {
    elapsed.host_s /= static_cast<double>(batch);
    if (elapsed.device_s) {
        *elapsed.device_s /= static_cast<double>(batch);
    }
    return elapsed;
}

/// Returns how many calls make a sample.
std::size_t warm_up(const SamplingPlan& plan, const std::function<Elapsed(std::size_t)>& run) {
    std::size_t batch = 1;
    const Stopwatch watch;
    while (plan.first_call_s < plan.budget_s && watch.seconds() < warm_up_share * plan.budget_s) {
        batch *= is_too_short(plan, batch, run(batch)) ? 2 : 1;
    }
    return batch;
}

} // namespace

Samples take_samples(const SamplingPlan& plan, const std::function<Elapsed(std::size_t)>& run) {
    std::size_t batch = warm_up(plan, run);
    // A slow first call or a small budget leaves no warming up in which to find the batch.
    auto one_call = [&, is_first = true]() mutable {
        Elapsed elapsed = run(batch);
        while (is_first && is_too_short(plan, batch, elapsed)) {
            batch *= 2;
            elapsed = run(batch);
        }
        is_first = false;
        return divided(elapsed, batch);
    };
    Samples samples(plan.timer_is_proven);
    double least_s = plan.first_call_s;
    const CoreUse before = plan.on_processor ? read_core_use() : CoreUse{};
    const Stopwatch whole;
    do {
        const Stopwatch round;
        do {
            const Elapsed elapsed = one_call();
            samples.add(elapsed.host_s, elapsed.device_s);
            least_s = std::min(least_s, elapsed.device_s.value_or(elapsed.host_s));
            if (plan.on_processor) {
                samples.add_yardstick(time_yardstick());
            }
        } while (round.seconds() < round_share * plan.budget_s &&
                 samples.in_round() < most_in_round);
        samples.end_round();
    } while (least_s <= plan.hopeless_s.value_or(least_s) &&
             !samples.are_enough(whole.seconds(), plan.budget_s, !plan.has_neighbours));
    if (plan.on_processor) {
        samples.set_crowding(crowding_between(before, read_core_use()));
    }
    return samples;
}

} // namespace ulpbench
