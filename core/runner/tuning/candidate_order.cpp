#include "core/runner/tuning/candidate_order.h"

#include <algorithm>
#include <cmath>

namespace ulpbench {
namespace {

constexpr std::size_t random_openings = 12;
/// One in this many stays random, so that a second valley can be found.
constexpr std::size_t random_interval = 5;
constexpr std::size_t varied_leaders = 5;
/// A failure counts as this much slower than the slowest success, as a logarithm.
constexpr double failure_penalty = 0.5;

} // namespace

CandidateOrder::CandidateOrder(std::vector<std::size_t> counts, std::vector<std::size_t> allowed,
                               std::uint64_t seed)
    : counts_(std::move(counts)), strides_(counts_.size(), 1), allowed_(std::move(allowed)),
      undrawn_(allowed_), random_(seed) {
    for (std::size_t name = counts_.size(); name > 1; --name) {
        strides_[name - 2] = strides_[name - 1] * counts_[name - 1];
    }
}

std::optional<std::size_t> CandidateOrder::next() {
    const bool guided = taken_.size() >= random_openings && taken_.size() % random_interval != 0;
    std::optional<std::size_t> chosen = guided ? most_promising() : std::nullopt;
    if (!chosen) {
        chosen = any_untried();
    }
    if (chosen) {
        taken_.insert(*chosen);
    }
    return chosen;
}

void CandidateOrder::record(std::size_t combination, std::optional<double> seconds) {
    const auto rank = [](const Result& result) { return result.cost.value_or(INFINITY); };
    Result result{combination};
    if (seconds && *seconds > 0) {
        result.cost = std::log(*seconds);
    }
    results_.insert(std::ranges::upper_bound(results_, rank(result), {}, rank), result);
}

std::size_t CandidateOrder::value_of(std::size_t combination, std::size_t name) const {
    return combination / strides_[name] % counts_[name];
}

// Fits cost = mean + the sum of one effect for each name's value, a name at a time.
CandidateOrder::Effects CandidateOrder::fit_effects() const {
    std::vector<double> residuals;
    double slowest = 0;
    double sum = 0;
    for (const Result& result : results_) {
        slowest = result.cost.value_or(slowest);
        sum += residuals.emplace_back(result.cost.value_or(slowest + failure_penalty));
    }
    for (double& residual : residuals) {
        residual -= sum / static_cast<double>(results_.size());
    }
    Effects effects(counts_.size());
    for (int pass = 0; pass < 4; ++pass) {
        for (std::size_t name = 0; name < counts_.size(); ++name) {
            // Starting the counts at 1 draws a value that was seldom seen towards no effect.
            std::vector<double> steps(counts_[name]);
            std::vector<double> seen(counts_[name], 1);
            for (std::size_t at = 0; at < results_.size(); ++at) {
                steps[value_of(results_[at].combination, name)] += residuals[at];
                ++seen[value_of(results_[at].combination, name)];
            }
            effects[name].resize(counts_[name]);
            for (std::size_t value = 0; value < counts_[name]; ++value) {
                steps[value] /= seen[value];
                effects[name][value] += steps[value];
            }
            for (std::size_t at = 0; at < results_.size(); ++at) {
                residuals[at] -= steps[value_of(results_[at].combination, name)];
            }
        }
    }
    return effects;
}

std::optional<std::size_t> CandidateOrder::most_promising() const {
    const Effects effects = fit_effects();
    std::optional<std::size_t> best;
    double least = INFINITY;
    for (std::size_t rank = 0; rank < std::min(varied_leaders, results_.size()); ++rank) {
        const auto& [leader, cost] = results_[rank];
        for (std::size_t name = 0; cost && name < counts_.size(); ++name) {
            const std::size_t own = value_of(leader, name);
            for (std::size_t value = 0; value < counts_[name]; ++value) {
                const std::size_t changed = leader - own * strides_[name] + value * strides_[name];
                const double expected = *cost - effects[name][own] + effects[name][value];
                if (expected < least && !taken_.contains(changed) &&
                    std::ranges::binary_search(allowed_, changed)) {
                    least = expected;
                    best = changed;
                }
            }
        }
    }
    return best;
}

std::optional<std::size_t> CandidateOrder::any_untried() {
    while (!undrawn_.empty()) {
        std::swap(undrawn_[random_() % undrawn_.size()], undrawn_.back());
        const std::size_t drawn = undrawn_.back();
        undrawn_.pop_back();
        if (!taken_.contains(drawn)) {
            return drawn;
        }
    }
    return std::nullopt;
}

} // namespace ulpbench
