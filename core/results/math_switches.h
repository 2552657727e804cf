// The compiler switches that change rounding, whatever each back end calls them.
#pragma once

#include <optional>
#include <string>

namespace ulpbench {

/// Unset ones are left as they are.
struct MathSwitches {
    std::optional<bool> fused_multiply_add;
    std::optional<bool> fast_math;
    std::optional<bool> flush_to_zero;
};

/// The same text only for equal switches.
inline std::string switches_key(const MathSwitches& switches) {
    const auto state = [](std::optional<bool> value) { return !value ? '-' : *value ? '1' : '0'; };
    return {state(switches.fused_multiply_add), state(switches.fast_math),
            state(switches.flush_to_zero)};
}

} // namespace ulpbench
