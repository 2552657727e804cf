// From a trial to its verdict: find the reference, judge, and look for the cause of what is amiss.
#pragma once

#include "core/measure/fault_finder.h"
#include "core/measure/jobs/jobs.h"
#include "core/measure/jobs/planned_point.h"
#include "core/measure/trial.h"

namespace ulpbench {

void check_point(const PlannedPoint& planned, const Trial& trial, const MeasureJob& job,
                 WorkerState& worker, FaultFinder& faults, Point& point);

} // namespace ulpbench
