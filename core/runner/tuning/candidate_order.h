// Which combination of a tuning space to try next. It runs nothing and reads no clock.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <unordered_set>
#include <vector>

namespace ulpbench {

/// After some random combinations it changes one value of a fast one, choosing the change by what
/// each value has cost so far. In the end it gives every allowed combination, once.
class CandidateOrder {
public:
    /// `counts` has the number of values of each name. Combinations are numbered as in
    /// TuningSpace, and `allowed` is sorted.
    CandidateOrder(std::vector<std::size_t> counts, std::vector<std::size_t> allowed,
                   std::uint64_t seed);

    std::optional<std::size_t> next();

    /// Keeps `next` from giving a combination that the caller tries of its own accord.
    void take(std::size_t combination) { taken_.insert(combination); }

    /// `seconds` is missing for a combination that failed.
    void record(std::size_t combination, std::optional<double> seconds);

private:
    struct Result {
        std::size_t combination = 0;
        std::optional<double> cost; ///< The logarithm of its time.
    };
    using Effects = std::vector<std::vector<double>>; ///< By name and value.

    std::size_t value_of(std::size_t combination, std::size_t name) const;
    Effects fit_effects() const;
    std::optional<std::size_t> most_promising() const;
    std::optional<std::size_t> any_untried();

    std::vector<std::size_t> counts_;
    std::vector<std::size_t> strides_;
    std::vector<std::size_t> allowed_;
    std::vector<std::size_t> undrawn_;
    std::unordered_set<std::size_t> taken_;
    std::vector<Result> results_; ///< The fastest first.
    std::mt19937_64 random_;
};

} // namespace ulpbench
