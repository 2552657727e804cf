// The median of samples, and how well it is known.
#pragma once

#include <span>

namespace ulpbench {

struct MedianInterval {
    double median = 0;
    double low = 0;
    double high = 0;

    /// The larger side of the interval, as a share of the median.
    double spread() const;
};

/// The 95% interval comes from the order of the samples, so it assumes no distribution. With
/// fewer than nine samples it is their whole range. There must be at least one.
MedianInterval median_interval(std::span<const float> samples);

} // namespace ulpbench
