// Counts of ULP errors in bins that are under 1% wide, which gives quantiles without sorting.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace ulpbench {

class UlpHistogram {
public:
    /// For finite errors. The bits of a positive double grow with it, and serve as its logarithm.
    void add(double ulp) {
        // Less one, since a bin holds its upper edge.
        const std::int64_t key = (std::bit_cast<std::int64_t>(ulp) - 1) >> dropped_bits;
        ++counts_[std::clamp<std::int64_t>(key - first_key, 0, bins - 1)];
    }

    void merge(const UlpHistogram& other);

    /// The upper edge of the bin that the quantile lies in; infinite for the last bin.
    double quantile(double fraction) const;

    /// One bin a power of two, as `ErrorMetrics::histogram` has them.
    std::vector<std::uint64_t> by_powers_of_two(std::uint64_t infinite_errors) const;

private:
    static constexpr int bits_per_binade = 7;
    static constexpr int dropped_bits = 52 - bits_per_binade;
    static constexpr int least_exponent = -16; ///< Smaller errors count as 0.
    static constexpr int binades = 96;
    static constexpr std::int64_t first_key = ((1023 + least_exponent) << bits_per_binade) - 1;
    static constexpr std::int64_t bins = (binades << bits_per_binade) + 2;

    static double upper_edge(std::int64_t bin);

    std::vector<std::uint64_t> counts_ = std::vector<std::uint64_t>(bins);
};

} // namespace ulpbench
