// How much a reference may cost. It is counted, never timed, so every machine decides alike.
#pragma once

#include <algorithm>
#include <cstddef>

namespace ulpbench {

/// In additions of binary128 numbers, each of which takes a core 10 to 20 ns.
using Operations = double;

/// Beyond this a reference gives way to the next kind.
constexpr Operations most_operations = 2e9;
constexpr Operations sample_operations = 6e7;

/// Up to this, an output that could be sampled is still computed whole. Cheap elements always
/// are, since their cost is of the order of making and comparing them.
constexpr Operations whole_operations(std::size_t elements) {
    return std::clamp(128 * static_cast<double>(elements), 4e8, 1.5e9);
}

} // namespace ulpbench
