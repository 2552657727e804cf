// Chooses which elements or work-groups get the true reference.
#pragma once

#include "core/arrays/array.h"

namespace ulpbench {

/// About `wanted` flat positions in a grid, ascending: its corners, places on its edges, and
/// others anywhere. The same arguments give the same positions.
std::vector<std::size_t> choose_sample(const Shape& grid, std::size_t wanted, std::uint64_t seed);

} // namespace ulpbench
