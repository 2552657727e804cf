// The charts of where one point's time goes, and of time against error.
#include "core/analysis/plots/plots.h"
#include "core/analysis/plots/series.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

void add_shares(Plot& plot, const Point& point, double row, std::optional<std::size_t> index) {
    const std::array parts{point.time->upload_s, point.time->median_s, point.time->download_s};
    const double whole = parts[0] + parts[1] + parts[2];
    double start = 0;
    for (std::size_t part = 0; part < parts.size() && whole > 0; ++part) {
        const double share = parts.at(part) / whole;
        const std::string seconds = format_seconds(parts.at(part));
        plot.series[part].bars.push_back(
            {.x = {start, start + share},
             .y = {row - 0.36, row + 0.36},
             .label = share > 0 ? seconds : "",
             .note = fmt::format("{}: {}, {} of {}", plot.series[part].name, seconds,
                                 format_value(Unit::percent, share), format_seconds(whole)),
             .point = index});
        start += share;
    }
}

void add_samples(Series& series, const std::vector<float>& samples) {
    const std::size_t stretch = (samples.size() + 299) / 300;
    for (std::size_t first = 0; first < samples.size(); first += stretch) {
        const std::span part(&samples[first], std::min(stretch, samples.size() - first));
        const auto [least, most] = std::ranges::minmax_element(part);
        for (const auto sample : least == most ? std::vector{least} : std::vector{least, most}) {
            const std::size_t number = first + (sample - part.begin()) + 1;
            series.marks.push_back(
                {.x = static_cast<double>(number),
                 .y = *sample,
                 .note = fmt::format("Sample {}: {}", number, format_seconds(*sample))});
        }
    }
}

} // namespace

Plot breakdown_plot(const Run& run, std::size_t point, const Run* baseline) {
    Plot plot{.title = "Where the time goes",
              .x = {.title = "Share of the round trip", .unit = Unit::percent}};
    SeriesLooks looks(run, run.x_axis);
    const auto colour = looks.series_for(run, run.points.at(point)).colour;
    plot.series = {{.name = "Upload", .line = LineStyle::none},
                   {.name = "Kernel", .colour = colour, .line = LineStyle::none},
                   {.name = "Download", .line = LineStyle::none, .hollow = true}};
    std::vector<std::string> labels;
    for (const std::size_t index : precision_siblings(run, point)) {
        const Point& sibling = run.points[index];
        const std::string precision(name_of(sibling.key.precision));
        if (sibling.time) {
            add_shares(plot, sibling, static_cast<double>(labels.size()), index);
            labels.push_back(precision);
        }
        const Point* match =
            baseline == nullptr ? nullptr : find_matching_point(run, sibling, *baseline);
        if (match != nullptr && match->time) {
            add_shares(plot, *match, static_cast<double>(labels.size()), std::nullopt);
            labels.push_back(precision + " (base)");
        }
    }
    plot.y = category_axis("Precision", labels);
    plot.empty = labels.empty() ? "This point was not timed." : "";
    return plot;
}

Plot samples_plot(const Run& run, std::size_t point, const Run* baseline) {
    Plot plot{.title = "Samples", .x = {.title = "Sample number"}, .y = metric_axis(Metric::time)};
    const Point& shown = run.points.at(point);
    if (!shown.time || shown.time->sample_s.empty()) {
        plot.empty = "This point was not timed.";
        return plot;
    }
    Series series = SeriesLooks(run, run.x_axis).series_for(run, shown);
    series.name = "Sample";
    series.variant.clear();
    series.line = LineStyle::none;
    const Point* match = baseline == nullptr ? nullptr : find_matching_point(run, shown, *baseline);
    if (match != nullptr && match->time) {
        plot.series.push_back(series);
        plot.series.back().baseline = true;
        add_samples(plot.series.back(), match->time->sample_s);
    }
    add_samples(series, shown.time->sample_s);
    plot.series.push_back(std::move(series));
    Series median{.name = "Median " + format_seconds(shown.time->median_s),
                  .shape = MarkShape::none};
    for (const double x : {1.0, static_cast<double>(shown.time->sample_s.size())}) {
        median.marks.push_back({.x = x,
                                .y = shown.time->median_s,
                                .band = std::array{shown.time->low_s, shown.time->high_s}});
    }
    plot.series.push_back(std::move(median));
    const auto [least, most] = std::ranges::minmax(shown.time->sample_s);
    plot.y.logarithmic = most > 10 * least;
    fit_axes(plot);
    if (shown.time->sample_s.size() <= 10) {
        for (std::size_t number = 1; number <= shown.time->sample_s.size(); ++number) {
            plot.x.fixed_ticks.push_back({static_cast<double>(number), std::to_string(number)});
        }
    }
    return plot;
}

Plot trade_off_plot(const Run& run, const Params& params, Metric cost, const Run* baseline) {
    const bool is_energy = cost == Metric::energy;
    Plot plot{.title = fmt::format("{} against error{}", is_energy ? "Energy" : "Time",
                                   params.empty() ? "" : " at " + format_params(params)),
              .x = metric_axis(cost),
              .y = metric_axis(Metric::scaled)};
    SeriesLooks looks(run, run.x_axis, baseline);
    for (const Run* owner : {&run, baseline == &run ? nullptr : baseline}) {
        for (std::size_t index = 0; owner != nullptr && index < owner->points.size(); ++index) {
            const Point& point = owner->points[index];
            const auto spent = metric_value(cost, point);
            const auto error = metric_value(Metric::scaled, point);
            if (point.key.params != params || !spent || !error) {
                continue;
            }
            const std::string figures =
                fmt::format("{}, scaled error {}, {}", format_value(metric_info(cost).unit, *spent),
                            format_value(Unit::error, *error), digits_label(point));
            looks.series_in(plot, *owner, point)
                .marks.push_back({.x = *spent,
                                  .y = *error,
                                  .failed = is_failure(point),
                                  .note = (owner == &run ? "" : "Baseline: ") +
                                          point_note(*owner, point, figures),
                                  .point = owner == &run ? std::optional(index) : std::nullopt});
        }
    }
    if (plot.series.empty()) {
        plot.empty = is_energy
                         ? "No point with these parameters has both an energy and a checked "
                           "output. Energy is measured on CUDA devices, if a run asks for it."
                         : "No point with these parameters has both a time and a checked output.";
        return plot;
    }
    // With no lines to tell the precisions apart, shapes do it, and colours tell the kernels.
    for (Series& series : plot.series) {
        const auto precision = from_name<Precision>(series.variant).value_or(Precision::f32);
        constexpr std::array shapes{MarkShape::diamond, MarkShape::triangle, MarkShape::circle,
                                    MarkShape::square};
        series.line = LineStyle::none;
        series.shape = shapes.at(static_cast<std::size_t>(precision));
        series.shape_is_variant = true;
    }
    plot.series.push_back(pareto_front(plot.series));
    fit_axes(plot);
    return plot;
}

} // namespace ulpbench
