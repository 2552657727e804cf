// Seeded data. An element depends only on the seed, the data's name and its index, so it is the
// same on every machine, at every size and with any number of threads.
#pragma once

#include "core/arrays/array.h"
#include "core/experiment/formula.h"

namespace ulpbench {

struct FillRequest {
    Formula fill; ///< A distribution such as "uniform(-1, 1)", or a formula of the indices.
    Variables variables;
    std::uint64_t seed = 1;
    std::string name;
};

/// Throws `experiment` if the fill cannot be evaluated for that shape.
void check_fill(const FillRequest& request, const Shape& shape);

/// Each element is made in f64 and rounded once. For an integer type a distribution is rounded
/// down, and a formula must give whole numbers.
Array fill_array(const FillRequest& request, ElementType type, const Shape& shape);

} // namespace ulpbench
