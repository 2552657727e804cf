// The highest rates of a device, as one of the bundled experiments measures them.
#pragma once

#include "core/results/point.h"

#include <map>

namespace ulpbench {

/// Its name, which peaks.txt among the bundled experiments gives; empty without that file. Its
/// parameter `n` must count the elements.
const std::string& peaks_experiment();

struct DevicePeaks {
    std::map<Precision, double> flops_per_s;
    std::optional<double> bytes_per_s; ///< At the largest size, which no cache holds.
};

/// From one device's points of that experiment.
DevicePeaks peaks_of(const std::vector<Point>& points);

/// Nothing unless the point has a rate, and the device a peak for each rate that it has.
std::optional<PeakShare> share_of_peak(const Point& point, const DevicePeaks& peaks);

} // namespace ulpbench
