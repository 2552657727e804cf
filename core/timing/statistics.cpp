#include "core/timing/statistics.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace ulpbench {

double MedianInterval::spread() const {
    return median > 0 ? std::max(median - low, high - median) / median : 0;
}

MedianInterval median_interval(std::span<const float> samples) {
    std::vector<double> sorted(samples.begin(), samples.end());
    std::ranges::sort(sorted);
    const std::size_t count = sorted.size();
    // The number of samples below the true median is binomial; this is its normal approximation.
    const auto size = static_cast<double>(count);
    const auto outside =
        static_cast<std::size_t>(std::max(0.0, (size - 1.96 * std::sqrt(size) - 1) / 2));
    return {(sorted.at((count - 1) / 2) + sorted.at(count / 2)) / 2, sorted.at(outside),
            sorted.at(count - 1 - outside)};
}

} // namespace ulpbench
