// The highest rates of a device, as the bundled experiment `device-peaks` measures them.
#pragma once

#include "core/results/point.h"

#include <map>

namespace ulpbench {

constexpr std::string_view peaks_experiment = "device-peaks";

struct DevicePeaks {
    std::map<Precision, double> flops_per_s;
    std::optional<double> bytes_per_s; ///< At the largest size, which no cache holds.
};

/// From one device's points of that experiment.
DevicePeaks peaks_of(const std::vector<Point>& points);

/// Nothing unless the point has a rate, and the device a peak for each rate that it has.
std::optional<PeakShare> share_of_peak(const Point& point, const DevicePeaks& peaks);

} // namespace ulpbench
