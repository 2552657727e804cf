// Turns a trial and its answers into the point's errors, findings and status.
#pragma once

#include "core/measure/trial.h"
#include "core/reference/reference.h"

namespace ulpbench {

/// The f64 point of the same kernel, device and parameters.
struct F64Result {
    const Arrays* outputs = nullptr; ///< Null: there is none to compare with.
    bool passed = false;
};

void judge_point(const Problem& problem, const Call& call, const Trial& trial,
                 const Reference& reference, F64Result f64, Point& point);

} // namespace ulpbench
