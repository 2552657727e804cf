// Chooses the sizes, elements or work-groups that the engine runs, where it cannot run all.
#pragma once

#include "core/experiment/plan/call.h"

namespace ulpbench {

/// The work-groups of a launch, with the slowest axis first.
Shape group_grid(const Geometry& geometry);

/// An element that is known to be wrong. A sample favours the groups that may have written it.
struct Suspect {
    Shape shape;
    std::size_t index = 0;
};

/// Guesses: kernels mostly lay their groups over an output in its own order, or over a matrix
/// either way.
std::vector<std::size_t> groups_near(const Suspect& suspect, const Shape& grid);

/// Adds them and their neighbours to a sample of the positions below `count`, which stays
/// ascending.
void add_positions_near(const std::vector<std::size_t>& guesses, std::size_t count,
                        std::vector<std::size_t>& sample);

/// How many elements all its data has.
double count_elements(const Problem& problem);

/// The problem at that value of the x axis which has the least data.
Problem smallest_problem(const Problem& problem);

/// About `wanted` flat positions in a grid, ascending: its corners, places on its edges, and
/// others anywhere. The same arguments give the same positions.
std::vector<std::size_t> choose_sample(const Shape& grid, std::size_t wanted, std::uint64_t seed);

} // namespace ulpbench
