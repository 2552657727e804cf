// A chart as plain values, which the window and the HTML report each draw. All text is plain.
#pragma once

#include "core/analysis/metrics.h"
#include "core/analysis/tables/table.h"

namespace ulpbench {

/// 0xRRGGBB.
using Rgb = std::uint32_t;

struct Tick {
    double value = 0;
    std::string label;
};

struct Axis {
    std::string title;
    Unit unit = Unit::number;
    bool logarithmic = false;
    double low = 0; ///< At the left or the bottom. Above `high` on an axis that runs backwards.
    double high = 1;
    /// Swept values or categories, which take the place of round numbers.
    std::vector<Tick> fixed_ticks;
    /// Where a log axis puts 0, and any axis puts NaN and infinity. Each gets a labelled tick.
    std::optional<double> zero_at;
    std::optional<double> not_finite_at;
};

/// Where a value lies: 0 at `low` and 1 at `high`.
double axis_fraction(const Axis& axis, double value);
/// The value at a fraction of the way.
double axis_value(const Axis& axis, double fraction);
/// At most about `most` readable ticks within the range: "1 µs", "4096".
std::vector<Tick> axis_ticks(const Axis& axis, std::size_t most);
/// Sets the range, and the places for 0 and NaN, so that all `values` show with a margin.
void fit_axis(Axis& axis, const std::vector<double>& values);

enum class LineStyle { solid, dashed, dotted, dash_dotted, none };
enum class MarkShape { circle, square, triangle, diamond, down_triangle, none };

/// f32 is solid and f64 dashed, in every chart.
LineStyle line_style(Precision precision);

/// Colours that colour-blind readers can tell apart; they repeat after ten, and shapes after five.
/// No index gives the grey of guides.
Rgb series_colour(std::optional<std::size_t> index, bool on_dark);

struct Mark {
    double x = 0;
    double y = 0;
    std::optional<std::array<double, 2>> band; ///< The interval around `y`.
    bool failed = false;                       ///< Drawn as a cross.
    bool off_line = false; ///< A failed point with no value: it sits at the edge, on no line.
    std::string note;      ///< Shown on hover.
    std::optional<std::size_t> point;     ///< In `Run::points`.
    std::optional<ElementBlock> elements; ///< Of that point, if the mark stands for some.
};

/// A rectangle, in the axes' values.
struct Bar {
    std::array<double, 2> x{};
    std::array<double, 2> y{};
    std::string label; ///< Written on or beside it.
    std::string note;
    bool failed = false;
    std::optional<std::size_t> point;
};

struct Series {
    std::string name;    ///< Series of one name share a legend entry: "tuned, H100 CUDA".
    std::string variant; ///< Its second legend entry, if any: "f32".
    std::optional<std::size_t> colour; ///< For `series_colour`.
    LineStyle line = LineStyle::solid;
    MarkShape shape = MarkShape::circle;
    bool hollow = false;   ///< Marks and bars are outlined, as those of f64 are.
    bool baseline = false; ///< Drawn faint, behind the rest.
    std::vector<Mark> marks;
    std::vector<Bar> bars;
    bool shape_is_variant = false; ///< Its shape stands for its variant, and not for its name.
};

/// A labelled vertical line.
struct Guide {
    double x = 0;
    std::string label;
};

/// An image that covers the axes' first range, with row 0 at the top.
struct Heat {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<Rgb> colours;
    std::vector<std::optional<double>> values; ///< Missing where nothing was checked.
    Axis scale;                                ///< Of the colour bar.
    std::optional<std::size_t> point;          ///< In `Run::points`.
    std::vector<ElementBlock> elements;        ///< Of that point, for each cell.
};

/// Off the scale of a heat map.
constexpr Rgb unknown_colour = 0xb8bec6;
constexpr Rgb nan_colour = 0xff3b30;
constexpr Rgb infinity_colour = 0xff5cf0;

/// The colour at a fraction of a heat map's scale.
Rgb heat_colour(double fraction);

struct Plot {
    std::string title;
    std::string empty; ///< If not empty: there is nothing to draw, and this says why.
    Axis x;
    Axis y;
    std::vector<Series> series;
    std::vector<Guide> guides;
    std::optional<Heat> heat;
};

/// Whether its values are names, each with a row of the chart.
bool is_category_axis(const Axis& axis);

/// The pixels that the rows of a chart with such an axis need, so that each bar has its label.
double height_of_rows(const Plot& plot);

/// How a legend draws the series' name, and its variant: each with only what stands for it.
Series look_of_name(const Series& series);
Series look_of_variant(const Series& series);

/// The numbers behind a plot, for `table_csv`.
Table plot_table(const Plot& plot);

} // namespace ulpbench
