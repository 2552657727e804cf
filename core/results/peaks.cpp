#include "core/results/peaks.h"

#include <algorithm>

#include "core/base/paths.h"
#include "core/base/text.h"

namespace ulpbench {

const std::string& peaks_experiment() {
    static const std::string name = [] {
        const Path file = shared_folder("kernels") / "peaks.txt";
        std::error_code none;
        return std::filesystem::is_regular_file(file, none) ? std::string(trimmed(read_text(file)))
                                                            : "";
    }();
    return name;
}

DevicePeaks peaks_of(const std::vector<Point>& points) {
    // Smaller points time the launch.
    constexpr double least_elements = 65'536;
    DevicePeaks peaks;
    std::pair<double, double> largest_copy;
    for (const Point& point : points) {
        const double* elements = find_named(point.key.params, "n");
        if (point.status != Status::ok || elements == nullptr || *elements < least_elements) {
            continue;
        }
        if (point.flops_per_s) {
            double& peak = peaks.flops_per_s[point.key.precision];
            peak = std::max(peak, *point.flops_per_s);
        } else if (point.bytes_per_s) {
            largest_copy = std::max(largest_copy, std::pair(*elements, *point.bytes_per_s));
            peaks.bytes_per_s = largest_copy.second;
        }
    }
    return peaks;
}

std::optional<PeakShare> share_of_peak(const Point& point, const DevicePeaks& peaks) {
    PeakShare peak{.bytes_per_s = peaks.bytes_per_s};
    if (const auto found = peaks.flops_per_s.find(point.key.precision);
        found != peaks.flops_per_s.end()) {
        peak.flops_per_s = found->second;
    }
    if ((!point.flops_per_s && !point.bytes_per_s) || (point.flops_per_s && !peak.flops_per_s) ||
        (point.bytes_per_s && !peak.bytes_per_s)) {
        return std::nullopt;
    }
    const double of_arithmetic = point.flops_per_s.value_or(0) / peak.flops_per_s.value_or(1);
    const double of_memory = point.bytes_per_s.value_or(0) / peak.bytes_per_s.value_or(1);
    peak.share = std::max(of_arithmetic, of_memory);
    if (point.flops_per_s && point.bytes_per_s) {
        peak.bound = of_memory > of_arithmetic ? Bound::memory : Bound::arithmetic;
    }
    return peak;
}

} // namespace ulpbench
