// The fused multiply-add of 16-bit floats.
#pragma once

#include "../primitives.h"

namespace ulpbench {

inline _Float16 short_fma(_Float16 a, _Float16 b, _Float16 c) {
    return ulpbench_op<_Float16>("fma", a, b, c);
}

/// A product can be a tie between two bf16, and `c` so small that even binary128 loses it. A float
/// that is rounded to an odd last bit remembers which side the sum is on.
inline __bf16 short_fma(__bf16 a, __bf16 b, __bf16 c) {
    if (ulpbench_is_wide()) {
        return ulpbench_op<__bf16>("fma", a, b, c);
    }
    const auto down = ulpbench_op<float>("fma.rd", a, b, c);
    const auto up = ulpbench_op<float>("fma.ru", a, b, c);
    return ulpbench_op<__bf16>("convert", (bits_as<unsigned>(down) & 1) != 0 ? down : up);
}

} // namespace ulpbench
