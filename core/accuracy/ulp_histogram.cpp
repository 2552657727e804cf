#include "core/accuracy/ulp_histogram.h"

#include <cmath>
#include <functional>
#include <numeric>

namespace ulpbench {

double UlpHistogram::upper_edge(std::int64_t bin) {
    if (bin == 0) {
        return 0;
    }
    return bin == bins - 1 ? HUGE_VAL
                           : std::bit_cast<double>((first_key + bin + 1) << dropped_bits);
}

ULPBENCH_VECTORISED void UlpHistogram::add(const Differences& differences) {
    // The bits of a positive double grow with it, and serve as its logarithm.
    std::array<std::int64_t, difference_block> places;
    for (std::size_t at = 0; at < difference_block; ++at) {
        // Less one, since a bin holds its upper edge.
        const auto bits = std::bit_cast<std::uint64_t>(differences.ulp[at]);
        const auto key = static_cast<std::int64_t>((bits - (bits != 0 ? 1 : 0)) >> dropped_bits);
        places[at] = std::min(std::max(key - first_key, std::int64_t{0}), bins - 1);
    }
    std::uint64_t* const counts = counts_.data();
    for (std::size_t at = 0, count = differences.count; at < count; ++at) {
        counts[places[at]] += differences.pairing[at] < Pairing::new_nan ? 1 : 0;
    }
}

void UlpHistogram::merge(const UlpHistogram& other) {
    std::ranges::transform(counts_, other.counts_, counts_.begin(), std::plus());
}

double UlpHistogram::quantile(double fraction) const {
    const std::uint64_t total = std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0});
    const auto rank = static_cast<std::uint64_t>(std::ceil(fraction * static_cast<double>(total)));
    std::int64_t bin = 0;
    for (std::uint64_t seen = counts_[0]; seen < rank; seen += counts_[bin]) {
        ++bin;
    }
    return upper_edge(bin);
}

std::vector<std::uint64_t> UlpHistogram::by_powers_of_two(std::uint64_t infinite_errors) const {
    constexpr std::size_t most_bins = 66;
    std::vector<std::uint64_t> coarse(most_bins);
    coarse.back() = infinite_errors;
    std::size_t target = 0;
    double edge = 0.5;
    for (std::int64_t bin = 0; bin < bins; ++bin) {
        if (upper_edge(bin) > edge && target + 1 < most_bins) {
            ++target;
            edge *= 2;
        }
        coarse[target] += counts_[bin];
    }
    while (!coarse.empty() && coarse.back() == 0) {
        coarse.pop_back();
    }
    return coarse;
}

} // namespace ulpbench
