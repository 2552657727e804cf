// Evaluates many expressions of OpenCL C in one kernel, on the emulator and on a real device.
#pragma once

#include "tests/core/engine/engine_rig.h"

namespace ulpbench::engine {

/// An expression sees the scalar type `T`, and `V`, which is that or a vector of it; "#" is the
/// number of lanes, or nothing. Of type `V` are `a`, `b` and `c`, which take any value, `p`, `q`
/// and `r`, which lie between -8 and 8, and the variable `t`. The small `n` and the variable `m`
/// have lanes of `int`, and `h` points at room for halves.
struct Probe {
    std::string expression;
    double ulps = 0;  ///< What the specification allows the device.
    std::string type; ///< Of the result's lanes, if not `T`; "truth" for a relation's.
    int lanes = 0;    ///< 0: as a scalar, and as a vector whose width changes from probe to probe.
};

using Probes = std::vector<Probe>;

/// Reports each probe that differs, with its operands. Skips the test if there is no device. For
/// "half" the device computes in float and then rounds, since few have half arithmetic.
void compare_with_device(const std::string& type, const Probes& probes);

} // namespace ulpbench::engine
