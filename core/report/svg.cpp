#include "core/report/svg.h"

#include "core/report/markup.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

// In pixels.
constexpr double chart_width = 560;
constexpr double frame_top = 30;
constexpr double usual_frame_height = 260;
constexpr double letter_width = 6.6;
constexpr double legend_row = 18;

std::string_view dashes_of(LineStyle style) {
    constexpr std::array dashes{"none", "7 4", "2 3", "7 3 2 3", "none"};
    return dashes.at(static_cast<std::size_t>(style));
}

std::string_view outline_of(MarkShape shape) {
    constexpr std::array outlines{"m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0z",
                                  "m-3-3h6v6h-6z",
                                  "m0-4l4 7h-8z",
                                  "m0-4.5l4 4.5l-4 4.5l-4-4.5z",
                                  "m0 4l4-7h-8z",
                                  ""};
    return outlines.at(static_cast<std::size_t>(shape));
}

std::string colour_text(const Series& series) {
    return fmt::format("#{:06x}", series_colour(series.colour, false));
}

class SvgChart {
public:
    explicit SvgChart(const Plot& plot)
        : plot_(plot),
          frame_height_(is_category_axis(plot.y) ? height_of_rows(plot) : usual_frame_height),
          bottom_(frame_top + frame_height_),
          y_ticks_(axis_ticks(plot.y, plot.y.fixed_ticks.empty()
                                          ? 7
                                          : static_cast<std::size_t>(frame_height_ / 14))),
          right_(chart_width - (plot.heat ? 90 : 24)) {
        for (const Tick& tick : y_ticks_) {
            left_ = std::clamp(width_of(tick.label) + 30, left_, chart_width / 2);
        }
    }

    std::string draw() {
        text(chart_width / 2, 16, "middle", plot_.title, " font-weight='bold' font-size='13'");
        if (plot_.heat) {
            draw_heat(*plot_.heat);
        }
        draw_axes();
        for (const Series& series : plot_.series) {
            draw_series(series);
        }
        for (const Guide& guide : plot_.guides) {
            rule(x(guide.x), frame_top, x(guide.x), bottom_, 0.6);
            text(x(guide.x) + 4, frame_top + 12, "start", guide.label);
        }
        const double height = draw_legend();
        return fmt::format("<svg viewBox='0 0 {} {}' role='img' aria-label='{}' font-size='11' "
                           "font-family='sans-serif' fill='currentColor'>\n{}</svg>\n",
                           chart_width, height, escaped_markup(plot_.title), body_);
    }

private:
    static double width_of(const std::string& label) {
        return letter_width * static_cast<double>(label.size());
    }
    static double within_frame(double fraction) {
        return std::isnan(fraction) ? 0 : std::clamp(fraction, 0.0, 1.0);
    }
    double x(double value) const {
        return std::lerp(left_, right_, within_frame(axis_fraction(plot_.x, value)));
    }
    double y(double value) const {
        return std::lerp(bottom_, frame_top, within_frame(axis_fraction(plot_.y, value)));
    }

    void text(double at_x, double at_y, const char* anchor, const std::string& words,
              std::string_view attributes = {}) {
        body_ += fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'{}>{}</text>\n", at_x,
                             at_y, anchor, attributes, escaped_markup(words));
    }

    void rule(double x1, double y1, double x2, double y2, double opacity) {
        body_ += fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='currentColor' "
                             "opacity='{}'/>\n",
                             x1, y1, x2, y2, opacity);
    }

    void shape(const std::string& outline, std::string_view stroke, std::string_view fill,
               std::string_view attributes = {}, const std::string& note = {}) {
        body_ += fmt::format("<path d='{}' stroke='{}' fill='{}'{}>{}</path>\n", outline, stroke,
                             fill, attributes,
                             note.empty() ? "" : "<title>" + escaped_markup(note) + "</title>");
    }

    static std::string box(double x1, double y1, double x2, double y2) {
        return fmt::format("M{:.1f} {:.1f}H{:.1f}V{:.1f}H{:.1f}z", x1, y1, x2, y2, x1);
    }

    void draw_axes() {
        const double grid = plot_.heat ? 0 : 0.12;
        for (const Tick& tick : axis_ticks(plot_.x, 7)) {
            rule(x(tick.value), frame_top, x(tick.value), bottom_, grid);
            text(x(tick.value), bottom_ + 15, "middle", tick.label);
        }
        for (const Tick& tick : y_ticks_) {
            rule(left_, y(tick.value), right_, y(tick.value), grid);
            text(left_ - 6, y(tick.value) + 4, "end", tick.label);
        }
        shape(box(left_, frame_top, right_, bottom_), "currentColor", "none", " opacity='0.4'");
        text((left_ + right_) / 2, bottom_ + 32, "middle", plot_.x.title);
        text(-(frame_top + bottom_) / 2, 12, "middle", plot_.y.title, " transform='rotate(-90)'");
    }

    void draw_heat(const Heat& heat) {
        const auto cell = [&](const std::string& outline, Rgb colour) {
            body_ += fmt::format("<path d='{}' fill='#{:06x}'/>", outline, colour);
        };
        const double wide = (right_ - left_) / static_cast<double>(heat.columns);
        const double high = frame_height_ / static_cast<double>(heat.rows);
        body_ += "<g shape-rendering='crispEdges'>";
        for (std::size_t at = 0; at < heat.colours.size(); ++at) {
            const std::size_t row = at / heat.columns;
            const double left = left_ + wide * static_cast<double>(at % heat.columns);
            const double top = frame_top + high * static_cast<double>(row);
            cell(box(left, top, left + wide, top + high), heat.colours[at]);
        }
        constexpr int shades = 26;
        for (int shade = 0; shade < shades; ++shade) {
            const double foot = bottom_ - frame_height_ * shade / shades;
            cell(box(right_ + 10, foot, right_ + 22, foot - frame_height_ / shades),
                 heat_colour((shade + 0.5) / shades));
        }
        body_ += "</g>\n";
        for (const Tick& tick : axis_ticks(heat.scale, 6)) {
            text(right_ + 26, bottom_ + 4 - frame_height_ * axis_fraction(heat.scale, tick.value),
                 "start", tick.label);
        }
    }

    void draw_curve(const Series& series) {
        std::string line;
        std::string upper;
        std::string lower;
        for (const Mark& mark : series.marks) {
            if (mark.off_line) {
                continue;
            }
            line += fmt::format("{}{:.1f} {:.1f}", line.empty() ? 'M' : 'L', x(mark.x), y(mark.y));
            if (mark.band) {
                upper += fmt::format("{:.1f} {:.1f}L", x(mark.x), y((*mark.band)[1]));
                lower.insert(0, fmt::format(" {:.1f} {:.1f}", x(mark.x), y((*mark.band)[0])));
            }
        }
        const std::string colour = colour_text(series);
        if (!upper.empty()) {
            shape("M" + upper + lower + "z", colour, colour,
                  series.marks.size() > 1 ? " opacity='0.12'" : " opacity='0.5'");
        }
        if (series.line != LineStyle::none && !line.empty()) {
            shape(line, colour, "none", stroke_of(series));
        }
    }

    static std::string stroke_of(const Series& series) {
        return fmt::format(" stroke-width='1.7' stroke-dasharray='{}'", dashes_of(series.line));
    }

    /// Its arms begin outside the mark, which keeps the look of its precision.
    std::string cross_at(const Mark& mark) const {
        return fmt::format("M{:.1f} {:.1f}m-7-7l4 4m6 6l4 4m0-14l-4 4m-6 6l-4 4", x(mark.x),
                           y(mark.y));
    }

    void draw_series(const Series& series) {
        const std::string colour = colour_text(series);
        const std::string name = series.name + (series.variant.empty() ? "" : " ") + series.variant;
        body_ += series.baseline ? "<g opacity='0.4'>\n" : "<g>\n";
        draw_curve(series);
        for (const Bar& bar : series.bars) {
            shape(box(x(bar.x[0]), y(bar.y[0]), x(bar.x[1]), y(bar.y[1])),
                  bar.failed ? "red" : colour, colour, series.hollow ? " fill-opacity='0.25'" : "",
                  fmt::format("{}: {} {}", name, bar.label, bar.note));
            if (!bar.label.empty() && plot_.x.unit != Unit::percent) {
                text(x(bar.x[1]) + 4, y(bar.y[0] / 2 + bar.y[1] / 2) + 4, "start", bar.label);
            }
        }
        for (const Mark& mark : series.marks) {
            if (mark.failed || series.shape != MarkShape::none) {
                shape(fmt::format("{}M{:.1f} {:.1f}{}", mark.failed ? cross_at(mark) : "",
                                  x(mark.x), y(mark.y), outline_of(series.shape)),
                      colour, series.hollow ? "white" : colour, " stroke-width='1.5'",
                      fmt::format("{}: {} {}", name,
                                  mark.off_line ? "" : format_value(plot_.y.unit, mark.y),
                                  mark.note));
            }
        }
        body_ += "</g>\n";
    }

    /// Returns the height of the whole chart.
    double draw_legend() {
        Named<Series> entries;
        for (const Series& series : plot_.series) {
            if (!series.name.empty() && find_named(entries, series.name) == nullptr) {
                entries.emplace_back(series.name, look_of_name(series));
            }
        }
        for (const Series& series : plot_.series) {
            if (!series.variant.empty() && find_named(entries, series.variant) == nullptr) {
                entries.emplace_back(series.variant, look_of_variant(series));
            }
        }
        double at_x = 20;
        double at_y = bottom_ + 50;
        for (const auto& [name, look] : entries) {
            if (at_x > 20 && at_x + 32 + width_of(name) > chart_width) {
                at_x = 20;
                at_y += legend_row;
            }
            const std::string colour = colour_text(look);
            shape(fmt::format("M{} {}h26", at_x, at_y), colour, "none", stroke_of(look));
            shape(fmt::format("M{} {}{}", at_x + 13, at_y, outline_of(look.shape)), colour,
                  look.hollow ? "white" : colour);
            text(at_x + 31, at_y + 4, "start", name);
            at_x += 40 + width_of(name);
        }
        return at_y + 14;
    }

    const Plot& plot_;
    double frame_height_;
    double bottom_;
    std::vector<Tick> y_ticks_;
    double left_ = 50;
    double right_;
    std::string body_;
};

} // namespace

std::string plot_svg(const Plot& plot) {
    return SvgChart(plot).draw();
}

} // namespace ulpbench
