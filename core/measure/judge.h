// Turns a trial and its answers into the point's errors, findings and status.
#pragma once

#include "core/measure/answers.h"
#include "core/measure/trial.h"

namespace ulpbench {

/// The f64 point of the same kernel, device and parameters.
struct Twin {
    Arrays outputs;
    bool passed = false;
};

/// `twin` may be null.
void judge_point(const Problem& problem, const Call& call, const Trial& trial,
                 const Answers& answers, const Twin* twin, Point& point);

} // namespace ulpbench
