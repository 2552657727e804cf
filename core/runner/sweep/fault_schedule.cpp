#include "core/runner/sweep/fault_schedule.h"

#include "core/results/finding_weight.h"

#include <cmath>
#include <utility>

namespace ulpbench {

FaultSchedule::Series& FaultSchedule::series_of(const PointKey& key, const Params& tuning) {
    return series_[describe_series(key, axis_) + " " + format_params(tuning)];
}

bool FaultSchedule::takes(const PointKey& key, const Params& tuning) {
    Series& series = series_of(key, tuning);
    const double* size = find_named(key.params, axis_);
    // Bounds are put to the test only where the last warp or tile is not full.
    const bool is_first_ragged = size != nullptr && std::fmod(*size, 32) != 0 &&
                                 !std::exchange(series.has_ragged_size, true);
    return !std::exchange(series.has_begun, true) || is_first_ragged || series.has_fault ||
           takes_every_size_;
}

void FaultSchedule::add(const Point& point) {
    if (has_alarm(point)) {
        series_of(point.key, point.tuning).has_fault = true;
    }
}

} // namespace ulpbench
