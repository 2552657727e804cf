// Whether a run as a whole passes: the rule behind exit codes.
#pragma once

#include "core/results/point.h"

namespace ulpbench {

enum class RunVerdict {
    passed,
    failed,
    nothing_ran, ///< Every point was skipped, or is beyond its device.
};

/// With `require_checked`, a point that nothing could check fails too.
RunVerdict judge_points(const std::vector<Point>& points, bool require_checked);

} // namespace ulpbench
