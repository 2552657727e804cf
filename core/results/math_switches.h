// The compiler switches that change rounding, whatever each back end calls them.
#pragma once

#include <optional>

namespace ulpbench {

/// Unset ones are left as they are.
struct MathSwitches {
    std::optional<bool> fused_multiply_add;
    std::optional<bool> fast_math;
    std::optional<bool> flush_to_zero;
};

} // namespace ulpbench
