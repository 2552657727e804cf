// Counts of ULP errors in bins that are under 1% wide, which gives quantiles without sorting.
#pragma once

#include "core/accuracy/differences.h"

#include <vector>

namespace ulpbench {

class UlpHistogram {
public:
    /// Leaves out infinite errors.
    void add(const Differences& differences);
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
