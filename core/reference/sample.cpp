#include "core/reference/sample.h"

#include <numeric>
#include <random>

namespace ulpbench {
namespace {

std::vector<std::size_t> corners_of(const Shape& grid) {
    constexpr std::size_t most_corners = 16;
    std::vector<std::size_t> corners{0};
    std::size_t stride = element_count(grid);
    for (const std::size_t extent : grid) {
        stride /= extent;
        const std::size_t known = corners.size();
        for (std::size_t corner = 0; corner < known && known < most_corners && extent > 1;
             ++corner) {
            corners.push_back(corners[corner] + (extent - 1) * stride);
        }
    }
    return corners;
}

std::size_t moved_to_edge(const Shape& grid, std::size_t position, std::size_t axis, bool to_last) {
    const std::size_t stride = element_count({grid.begin() + axis + 1, grid.end()});
    const std::size_t along = position / stride % grid[axis];
    return position - along * stride + (to_last ? grid[axis] - 1 : 0) * stride;
}

} // namespace

std::vector<std::size_t> choose_sample(const Shape& grid, std::size_t wanted, std::uint64_t seed) {
    const std::size_t count = element_count(grid);
    if (wanted >= count) {
        std::vector<std::size_t> all(count);
        std::iota(all.begin(), all.end(), 0);
        return all;
    }
    Shape axes = grid;
    std::erase(axes, 1);
    std::vector<std::size_t> chosen = corners_of(axes);
    chosen.push_back(count - 1);
    // The standard fixes this generator's output, but not that of its distributions.
    std::mt19937_64 random(seed);
    while (chosen.size() < wanted) {
        std::size_t position = random() % count;
        if (axes.size() > 1 && chosen.size() % 4 == 0) {
            const std::size_t side = chosen.size() / 4;
            position = moved_to_edge(axes, position, side / 2 % axes.size(), side % 2 == 0);
        }
        chosen.push_back(position);
    }
    std::ranges::sort(chosen);
    chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
    return chosen;
}

} // namespace ulpbench
