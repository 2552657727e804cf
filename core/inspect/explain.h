// Measures a point again with each compiler switch that changes rounding turned on and off.
#pragma once

#include "core/analysis/tables/table.h"
#include "core/inspect/chosen_point.h"
#include "core/results/run_verdict.h"

namespace ulpbench {

struct Variation {
    std::string name; ///< "as written", "fast maths on".
    MathSwitches switches;
    Point point;
};

struct Explanation {
    std::vector<Variation> variations; ///< The kernel as it is written comes first.
    std::vector<std::string> sentences;
};

/// `progress` may be empty. Throws `usage` for a vendor library, which cannot be rebuilt.
Explanation explain_point(Session& session, const ChosenPoint& chosen,
                          const std::function<void(const Progress&)>& progress,
                          const std::stop_token& stop);

/// Whether the kernel as it is written could be measured.
RunVerdict judge_explanation(const Explanation& explanation);

/// Row i is `variations[i]`.
Table explanation_table(const Explanation& explanation);

} // namespace ulpbench
