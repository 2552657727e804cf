// Joins what the engine found in a kernel to the verdict on what the device gave.
#pragma once

#include "core/faults/search.h"
#include "core/measure/trial.h"

namespace ulpbench {

/// For a kernel that the engine cannot watch: the causes of NaN and infinity in its outputs.
FaultReport report_exceptions(const Problem& problem, const Call& call, const Trial& trial);

/// Puts them before the other findings, and withdraws what blamed rounding in general.
void lead_with_causes(const std::vector<Finding>& causes, Point& point);

/// Adds the faults that bear on a judged point, and makes it wrong if one of them must. Returns
/// whether any was added. Here and in `judge_by_faults`, the point is `unsupported` if only the
/// kernel's rewrite is wrong.
bool add_causes(const FaultReport& report, const Arrays& outputs, Point& point);

/// For a point with no outputs: it is `wrong` if a fault must make it so, with that fault for its
/// message, and else `unchecked`.
void judge_by_faults(FaultReport report, Point& point);

/// For an inaccurate point in which nothing else was found. It does nothing unless the point failed
/// against its own source.
void blame_rounding(const Call& call, Point& point);

/// A quantiser may divide by its scale as that is stored, in 16 bits, while its own widened source
/// keeps the exact one. So where only that tells their integers apart, the point is unchecked.
/// `most_error` is how far apart they may be.
void allow_for_stored_scales(Point& point, double most_error);

/// Makes an inaccurate point wrong, and says what can still explain it. `report` is missing if no
/// fault was looked for.
void blame_mismatch(Finding mismatch, const Call& call, const std::optional<FaultReport>& report,
                    Point& point);

} // namespace ulpbench
