#include "core/analysis/plots/plot.h"

#include <cmath>

namespace ulpbench {
namespace {

Cell plot_cell(const Axis& axis, double value) {
    const auto tick = std::ranges::find(axis.fixed_ticks, value, &Tick::value);
    const bool is_category = is_category_axis(axis) && tick != axis.fixed_ticks.end();
    if (is_category) {
        return {.text = tick->label};
    }
    return {.text = format_value(axis.unit, value), .value = value};
}

Column plot_column(const Axis& axis, const std::string& suffix) {
    static constexpr auto units = name_table("", " (s)", " (FLOP/s)", " (B/s)");
    const auto unit = static_cast<std::size_t>(axis.unit);
    const std::string title =
        axis.title + suffix + std::string(unit < units.size() ? units.at(unit) : "");
    return {.key = title, .title = title, .numeric = true};
}

Table heat_table(const Plot& plot, const Heat& heat) {
    Table table{.columns = {plot_column(plot.y, " from"), plot_column(plot.x, " from"),
                            plot_column(heat.scale, "")}};
    const auto start = [](const Axis& axis, std::size_t cell, std::size_t cells) {
        const auto extent = static_cast<std::size_t>(std::abs(axis.high - axis.low));
        return Cell{.value = std::ceil(std::min(axis.low, axis.high)) + 0.0 +
                             static_cast<double>(cell_start(cell, cells, extent))};
    };
    for (std::size_t at = 0; at < heat.values.size(); ++at) {
        table.rows.push_back({start(plot.y, at / heat.columns, heat.rows),
                              start(plot.x, at % heat.columns, heat.columns),
                              {.value = heat.values[at]}});
    }
    return table;
}

} // namespace

LineStyle line_style(Precision precision) {
    static constexpr std::array styles{LineStyle::dash_dotted, LineStyle::dotted, LineStyle::solid,
                                       LineStyle::dashed};
    return styles.at(static_cast<std::size_t>(precision));
}

Rgb series_colour(std::optional<std::size_t> index, bool on_dark) {
    // The first six are Okabe and Ito's; the rest differ from their neighbours in lightness.
    static constexpr std::array<Rgb, 10> on_white{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9,
                                                  0xd55e00, 0x332288, 0x999933, 0x882255, 0x3b3b3b};
    static constexpr std::array<Rgb, 10> on_black{0x3d9be0, 0xe69f00, 0x1fbf92, 0xdd8cb8, 0x9ad8f7,
                                                  0xf0702a, 0x9d8cf2, 0xe3dc5a, 0xc9547f, 0xdddddd};
    if (!index) {
        return on_dark ? 0x98a1ad : 0x6b7480;
    }
    return (on_dark ? on_black : on_white).at(*index % on_white.size());
}

Rgb heat_colour(double fraction) {
    // Stops of the viridis scale, whose lightness rises evenly.
    static constexpr std::array<Rgb, 5> stops{0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725};
    const double position = std::clamp(fraction, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    Rgb colour = 0;
    for (const int shift : {0, 8, 16}) {
        const double from = (stops.at(below) >> shift) & 0xff;
        const double to = (stops.at(below + 1) >> shift) & 0xff;
        const double level = std::lerp(from, to, position - static_cast<double>(below));
        colour |= static_cast<Rgb>(std::lround(level)) << shift;
    }
    return colour;
}

bool is_category_axis(const Axis& axis) {
    return axis.low > axis.high && !axis.fixed_ticks.empty();
}

double height_of_rows(const Plot& plot) {
    constexpr double bar_height = 22;
    std::size_t bars = 0;
    for (const Series& series : plot.series) {
        bars += plot.x.unit == Unit::percent ? 0 : series.bars.size();
    }
    const auto rows = static_cast<double>(plot.y.fixed_ticks.size());
    return std::max(bar_height * std::max(static_cast<double>(bars), rows), 80.0) + bar_height;
}

Series look_of_name(const Series& series) {
    const bool has_variant = !series.variant.empty();
    return {.colour = series.colour,
            .line = has_variant && series.line != LineStyle::none ? LineStyle::solid : series.line,
            .shape = series.shape_is_variant ? MarkShape::circle : series.shape,
            .hollow = series.hollow && !has_variant};
}

Series look_of_variant(const Series& series) {
    return {.line = series.line,
            .shape = series.shape_is_variant ? series.shape : MarkShape::circle,
            .hollow = series.hollow};
}

Table plot_table(const Plot& plot) {
    if (plot.heat) {
        return heat_table(plot, *plot.heat);
    }
    const bool has_bars =
        std::ranges::any_of(plot.series, [](const Series& series) { return !series.bars.empty(); });
    Table table{.columns = {{"series", "Series"},
                            {"variant", "Variant"},
                            {"run", "Run"},
                            {"failed", "Failed"},
                            plot_column(plot.x, ""),
                            plot_column(plot.y, ""),
                            plot_column(has_bars ? plot.x : plot.y, has_bars ? " from" : " low"),
                            plot_column(plot.y, has_bars ? " from" : " high")}};
    for (const Series& series : plot.series) {
        const auto add = [&](bool failed, std::initializer_list<Cell> cells) {
            auto& row =
                table.rows.emplace_back(std::vector<Cell>{{series.name},
                                                          {series.variant},
                                                          {series.baseline ? "baseline" : "shown"},
                                                          {failed ? "yes" : "no"}});
            row.insert(row.end(), cells);
        };
        for (const Mark& mark : series.marks) {
            add(mark.failed,
                {plot_cell(plot.x, mark.x), mark.off_line ? Cell{} : plot_cell(plot.y, mark.y),
                 mark.band ? plot_cell(plot.y, (*mark.band)[0]) : Cell{},
                 mark.band ? plot_cell(plot.y, (*mark.band)[1]) : Cell{}});
        }
        for (const Bar& bar : series.bars) {
            const bool in_row = plot.y.low > plot.y.high;
            add(bar.failed,
                {plot_cell(plot.x, bar.x[1]),
                 plot_cell(plot.y, in_row ? std::round((bar.y[0] + bar.y[1]) / 2) : bar.y[1]),
                 plot_cell(plot.x, bar.x[0]), in_row ? Cell{} : plot_cell(plot.y, bar.y[0])});
        }
    }
    return table;
}

} // namespace ulpbench
