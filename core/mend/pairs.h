// Float-float arithmetic in OpenCL C, for a device without f64.
#pragma once

#include <set>
#include <string>

namespace ulpbench {

/// The type `pair`, and those of pair_of, pair_value, pair_add, pair_sub, pair_mul, pair_div and
/// pair_sqrt that these lead to.
std::string pair_functions(std::set<std::string> used);

/// "(pair)(0.1f, -1.49e-09f)".
std::string pair_literal(double value);

} // namespace ulpbench
