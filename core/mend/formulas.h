// The known ways to write a formula so that it keeps its digits.
#pragma once

#include "core/mend/algebra.h"

namespace ulpbench {

struct Formulation {
    std::string description; ///< "Use log1p".
    std::string text;        ///< In place of the expression.
};

/// Each is the same in exact arithmetic.
std::vector<Formulation> other_formulations(const Algebra& algebra, int expression);

} // namespace ulpbench
