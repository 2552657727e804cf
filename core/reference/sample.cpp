#include "core/reference/sample.h"

#include "core/experiment/plan/sweep.h"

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

Shape group_grid(const Geometry& geometry) {
    Shape grid;
    for (std::size_t axis = 3; axis-- > 0;) {
        grid.push_back(geometry.global.at(axis) / geometry.local.at(axis));
    }
    return grid;
}

std::vector<std::size_t> groups_near(const Suspect& suspect, const Shape& grid) {
    const auto scaled = [](std::size_t place, std::size_t of, std::size_t to) {
        return static_cast<std::size_t>(Wide(place) * to / of);
    };
    const std::size_t elements = element_count(suspect.shape);
    std::vector<std::size_t> groups{scaled(suspect.index, elements, element_count(grid))};
    if (suspect.shape.size() > 1 && grid[1] > 1) {
        const std::size_t columns = suspect.shape.back();
        const auto row = [&](std::size_t to) {
            return scaled(suspect.index / columns, elements / columns, to);
        };
        const auto column = [&](std::size_t to) {
            return scaled(suspect.index % columns, columns, to);
        };
        groups.push_back(row(grid[1]) * grid[2] + column(grid[2]));
        groups.push_back(column(grid[1]) * grid[2] + row(grid[2]));
    }
    return groups;
}

void add_positions_near(const std::vector<std::size_t>& guesses, std::size_t count,
                        std::vector<std::size_t>& sample) {
    for (const std::size_t guess : guesses) {
        sample.insert(sample.end(), {guess - 1, guess, guess + 1});
    }
    std::erase_if(sample, [&](std::size_t position) { return position >= count; });
    std::ranges::sort(sample);
    sample.erase(std::unique(sample.begin(), sample.end()), sample.end());
}

double count_elements(const Problem& problem) {
    double total = 0;
    for (const Data& data : problem.experiment().data) {
        total += static_cast<double>(element_count(problem.shape(data, ElementType::f32)));
    }
    return total;
}

Problem smallest_problem(const Problem& problem) {
    const Experiment& experiment = problem.experiment();
    if (!experiment.set_up.empty()) {
        return problem;
    }
    // Other parameters may choose what the kernel does, so only the x axis changes.
    RunSettings settings;
    for (const auto& [name, value] : problem.params()) {
        if (name != experiment.x_axis && find_named(experiment.params, name) != nullptr) {
            settings.params.emplace_back(name, std::vector{value});
        }
    }
    // Each point asks, so a long axis is tried only at its least values.
    if (const auto* axis = find_named(experiment.params, experiment.x_axis)) {
        constexpr std::size_t most_tried = 16;
        std::vector<double> least(std::min(axis->size(), most_tried));
        std::ranges::partial_sort_copy(*axis, least);
        settings.params.emplace_back(experiment.x_axis, axis->size() > most_tried ? least : *axis);
    }
    Problem smallest = problem;
    for (Params& params : sweep_params(experiment, settings)) {
        if (Problem other(experiment, std::move(params));
            count_elements(other) < count_elements(smallest)) {
            smallest = std::move(other);
        }
    }
    return smallest;
}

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
