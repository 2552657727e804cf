#include "core/analysis/plots/data.h"

#include "core/analysis/plots/series.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

using Holds = TileCell::Holds;

/// What a cell is coloured by: the middle of its values, or for errors the one farthest from 0.
double shade_of(const TileCell& cell, DataPart part) {
    if (cell.holds != Holds::numbers) {
        return cell.holds == Holds::infinity ? INFINITY : NAN;
    }
    if (part == DataPart::difference) {
        return std::abs(cell.low) > std::abs(cell.high) ? cell.low : cell.high;
    }
    return cell.low / 2 + cell.high / 2;
}

Axis value_axis(std::span<const PointTile> tiles, DataPart part, bool is_for_colours) {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    bool has_others = false;
    for (const PointTile& one : tiles) {
        for (const TileCell& cell : one.tile.cells) {
            const double shade = is_for_colours ? shade_of(cell, part) : 0;
            has_others = has_others || cell.holds > Holds::numbers;
            if (std::isfinite(cell.low) && std::isfinite(shade)) {
                low = std::min(low, is_for_colours ? shade : cell.low);
                high = std::max(high, is_for_colours ? shade : cell.high);
            }
        }
    }
    std::vector<double> values = low <= high ? std::vector{low, high} : std::vector<double>();
    if (has_others && !is_for_colours) {
        values.push_back(NAN);
    }
    Axis axis{std::string(part_label(part))};
    fit_axis(axis, values);
    return axis;
}

/// Each element is centred on its index. A few get a tick each, so that none falls between two.
Axis index_axis(std::string title, std::size_t first, std::size_t count) {
    Axis axis{.title = std::move(title),
              .low = static_cast<double>(first) - 0.5,
              .high = static_cast<double>(first + count) - 0.5};
    for (std::size_t index = first; count <= 16 && index < first + count; ++index) {
        axis.fixed_ticks.push_back({static_cast<double>(index), std::to_string(index)});
    }
    return axis;
}

void draw_image(Plot& plot, const PointTile& shown, DataPart part, Axis scale) {
    const DataTile& tile = shown.tile;
    plot.x = index_axis("Column", tile.block.column, tile.block.columns);
    plot.y = index_axis("Row", tile.block.row % rows_of_slice(tile.shape), tile.block.rows);
    std::swap(plot.y.low, plot.y.high);
    Heat& heat = plot.heat.emplace(Heat{tile.cell_rows, tile.cell_columns});
    heat.scale = std::move(scale);
    heat.point = shown.point;
    for (const TileCell& cell : tile.cells) {
        const double shade = shade_of(cell, part);
        const std::array colours{unknown_colour, heat_colour(axis_fraction(heat.scale, shade)),
                                 infinity_colour, nan_colour};
        heat.colours.push_back(colours.at(static_cast<std::size_t>(cell.holds)));
        heat.values.push_back(cell.holds == Holds::nothing ? std::nullopt : std::optional(shade));
        heat.elements.push_back(block_at(tile.shape, cell.extreme));
    }
}

void draw_line(Plot& plot, Series series, const PointTile& shown, const std::string& name) {
    const DataTile& tile = shown.tile;
    plot.x = index_axis("Index", tile.block.column, tile.block.columns);
    const bool is_reduced = tile.cell_columns < tile.block.columns;
    series.name.clear();
    series.variant.clear();
    series.line = is_reduced ? LineStyle::none : LineStyle::solid;
    series.shape = MarkShape::circle;
    for (std::size_t at = 0; at < tile.cells.size(); ++at) {
        const TileCell& cell = tile.cells[at];
        if (cell.holds == Holds::nothing) {
            continue;
        }
        const bool is_finite = cell.holds == Holds::numbers;
        const double value =
            is_finite ? shade_of(cell, DataPart::difference) : shade_of(cell, DataPart::output);
        Mark mark{.x = static_cast<double>(cell.extreme),
                  .y = value,
                  .failed = !is_finite,
                  .off_line = !is_finite,
                  .note = element_name(name, tile.shape, cell.extreme) + " = " + tile.texts.at(at),
                  .point = shown.point,
                  .elements = block_at(tile.shape, cell.extreme)};
        if (is_reduced && std::isfinite(cell.low)) {
            mark.band = {cell.low, cell.high};
        }
        series.marks.push_back(std::move(mark));
    }
    plot.series.push_back(std::move(series));
}

std::string meaning_of(DataPart part, const OutputErrors* judged) {
    const std::string source = judged == nullptr ? "the reference" : reference_label(*judged);
    switch (part) {
    case DataPart::input:
        return "The values that the kernel gets, rounded to each precision.";
    case DataPart::output:
        return "What the kernel wrote, from a new call with the same inputs.";
    case DataPart::reference:
        return fmt::format("From {}, and true for the inputs as each precision rounds them.",
                           source);
    default:
        return "The output minus the true value for the same rounded inputs.";
    }
}

} // namespace

std::string_view part_label(DataPart part) {
    return name_table("Input", "Output", "True value", "Error").at(static_cast<std::size_t>(part));
}

std::vector<Plot> tile_plots(const Run& run, const std::vector<PointTile>& tiles,
                             const TileRequest& request) {
    SeriesLooks looks(run, run.x_axis);
    std::vector<Plot> plots;
    for (const PointTile& shown : tiles) {
        const Point& point = run.points.at(shown.point);
        Plot& plot = plots.emplace_back(
            Plot{fmt::format("{} in {}", request.name, name_of(point.key.precision))});
        const bool is_image = !is_one_row(shown.tile.shape);
        const Axis values = value_axis(request.part == DataPart::difference ? std::span(&shown, 1)
                                                                            : std::span(tiles),
                                       request.part, is_image);
        if (shown.tile.known == 0 || shown.tile.cells.empty()) {
            plot.empty = "There are no values here.";
        } else if (is_image) {
            draw_image(plot, shown, request.part, values);
        } else {
            plot.y = values;
            draw_line(plot, looks.series_for(run, point), shown, request.name);
        }
    }
    return plots;
}

std::string describe_tiles(const Run& run, const std::vector<PointTile>& tiles,
                           const TileRequest& request) {
    if (tiles.empty()) {
        return {};
    }
    const DataTile& first = tiles.front().tile;
    const Point& point = run.points.at(tiles.front().point);
    std::string text =
        fmt::format("{}. {}",
                    first.shape.size() > 1 ? format_shape(first.shape) + " elements"
                                           : format_count(element_count(first.shape), "element"),
                    meaning_of(request.part, find_named(point.outputs, request.name)));
    if (is_one_row(first.shape) && first.cell_columns < first.block.columns) {
        text += " The band spans the values of each stretch, and a dot marks the largest.";
    }
    if (first.known < element_count(first.shape)) {
        text += fmt::format(" Only {} of them {} a true value.", first.known,
                            first.known == 1 ? "has" : "have");
    }
    for (const PointTile& one : tiles) {
        const auto odd = std::ranges::max_element(one.tile.cells, {}, &TileCell::holds);
        if (odd != one.tile.cells.end() && odd->holds > Holds::numbers) {
            text +=
                fmt::format(" In {}, {} is {}.", name_of(run.points.at(one.point).key.precision),
                            element_name(request.name, one.tile.shape, odd->extreme),
                            odd->holds == Holds::nan ? "NaN (red)" : "infinite (pink in an image)");
        }
    }
    return text;
}

bool is_one_row(const Shape& shape) {
    return row_count(shape) == 1;
}

std::size_t rows_of_slice(const Shape& shape) {
    return shape.size() < 2 ? 1 : std::max<std::size_t>(shape[shape.size() - 2], 1);
}

std::string slice_name(const Shape& shape, std::size_t slice) {
    if (shape.size() < 3) {
        return {};
    }
    std::string name = element_name("", {shape.begin(), shape.end() - 2}, slice);
    return name.insert(name.size() - 1, ", :, :");
}

Plot steps_plot(const Run& run, const std::vector<StepDigits>& found) {
    Plot plot{.title = "Right digits against the steps taken",
              .x = {.title = "Steps"},
              .y = metric_axis(Metric::digits)};
    SeriesLooks looks(run, run.x_axis);
    for (const StepDigits& one : found) {
        const bool is_lost = one.result.status == Status::inaccurate && !least_digits(one.result);
        const auto digits = is_lost ? 0.0 : plotted_value(Metric::digits, one.result);
        if (digits) {
            looks.series_in(plot, run, run.points.at(one.point))
                .marks.push_back(
                    {.x = static_cast<double>(one.steps),
                     .y = *digits,
                     .note = fmt::format("After {}: {}", format_count(one.steps, "step"),
                                         digits_label(one.result)),
                     .point = one.point});
            plot.x.logarithmic = plot.x.logarithmic || one.steps > 16;
        }
    }
    if (plot.series.empty()) {
        plot.empty = found.empty() || found.back().result.message.empty()
                         ? "No output has digits to show along the way."
                         : first_line(found.back().result.message);
    }
    fit_axes(plot);
    return plot;
}

} // namespace ulpbench
