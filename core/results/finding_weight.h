// How much each kind of finding matters, which decides where and in what order it is shown.
#pragma once

#include "core/results/point.h"

namespace ulpbench {

/// From the heaviest to the lightest.
enum class Weight {
    alarm,  ///< A fault in the kernel, or an empty check. A pass beside one is not a clean pass.
    doubt,  ///< It qualifies the verdict, or helps to explain it.
    remark, ///< It bears on the time, and not on the verdict.
    fact,   ///< How the point was measured. The sentences about its figures say this.
};

Weight weight_of(FindingCode code);

/// Orders the codes from the worst on: by weight, and within a weight causes before their effects.
bool is_worse(FindingCode one, FindingCode other);

bool has_alarm(const Point& point);

/// Findings of one code keep their order.
std::vector<Finding> worst_first(std::vector<Finding> findings);

} // namespace ulpbench
