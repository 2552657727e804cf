#include "core/results/run_verdict.h"

namespace ulpbench {

RunVerdict judge_points(const std::vector<Point>& points, bool require_checked) {
    const auto fails = [&](const Point& point) {
        return is_failure(point) || (require_checked && point.status == Status::unchecked);
    };
    const auto did_not_run = [](const Point& point) {
        return point.status == Status::unsupported || point.status == Status::skipped;
    };
    if (std::ranges::any_of(points, fails)) {
        return RunVerdict::failed;
    }
    return std::ranges::all_of(points, did_not_run) ? RunVerdict::nothing_ran : RunVerdict::passed;
}

} // namespace ulpbench
