// Measures one point after another, in the worker.
#pragma once

#include "core/measure/judge.h"

namespace ulpbench {

class Measurer {
public:
    Measurer(Workshop& workshop, Reporter& reporter)
        : workshop_(workshop), reporter_(reporter), answers_(workshop, reporter) {}

    /// What goes wrong with the kernel or the device is the point's status. Other errors are
    /// thrown.
    PointEvent measure(const MeasureJob& job);

private:
    void run_phases(const MeasureJob& job, Point& point);
    BuiltKernel build(const Problem& problem, const Call& call, const MeasureJob& job,
                      Point& point);
    void check(const Problem& problem, const Call& call, const MeasureJob& job, Trial trial,
               Point& point);

    Workshop& workshop_;
    Reporter& reporter_;
    AnswerFinder answers_;
    bool timer_is_proven_ = false; ///< A worker serves one device.
    Twin twin_;
    std::string twin_key_;
};

} // namespace ulpbench
