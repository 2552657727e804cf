// Tiles of an array as charts: a line for one axis, and an image for more.
#pragma once

#include "core/analysis/plots/plot.h"
#include "core/arrays/array.h"

namespace ulpbench {

struct PointTile {
    std::size_t point = 0; ///< In `Run::points`.
    DataTile tile;
};

/// "Input", "Output", "True value" or "Error".
std::string_view part_label(DataPart part);

/// A chart for each tile. Inputs, outputs and true values share one scale.
std::vector<Plot> tile_plots(const Run& run, const std::vector<PointTile>& tiles,
                             const TileRequest& request);

/// What the values are, and which of them are missing or not finite.
std::string describe_tiles(const Run& run, const std::vector<PointTile>& tiles,
                           const TileRequest& request);

/// The rows of one matrix among those that an array of three or more axes holds.
std::size_t rows_of_slice(const Shape& shape);

/// Such an array is shown as a line, and runs down a table.
bool is_one_row(const Shape& shape);
/// "[2, 0, :, :]".
std::string slice_name(const Shape& shape, std::size_t slice);

struct StepDigits {
    std::size_t point = 0; ///< In `Run::points`.
    std::size_t steps = 0;
    Point result;
};

/// Right digits against the number of steps that were taken.
Plot steps_plot(const Run& run, const std::vector<StepDigits>& found);

} // namespace ulpbench
