#include "core/analysis/plots/roofline.h"

#include "core/analysis/plots/series.h"
#include "core/results/peaks.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

struct Roof {
    std::string device;
    Precision precision = Precision::f32;
    double flops_per_s = 0;
    double bytes_per_s = 0;

    bool operator==(const Roof&) const = default;
    double ridge() const { return flops_per_s / bytes_per_s; }
};

Series roof_series(const Run& run, const Roof& roof, double least, double most) {
    Series series{.name = "Roof of " + device_label(run, roof.device),
                  .variant = std::string(name_of(roof.precision)),
                  .line = line_style(roof.precision),
                  .shape = MarkShape::none};
    const std::string note =
        fmt::format("{}, {}\n{} and {} meet at {:.3g} FLOP per byte", series.name, series.variant,
                    format_value(Unit::bytes_per_s, roof.bytes_per_s),
                    format_value(Unit::flops_per_s, roof.flops_per_s), roof.ridge());
    for (const double intensity : {least, roof.ridge(), most}) {
        series.marks.push_back({.x = intensity,
                                .y = std::min(roof.flops_per_s, intensity * roof.bytes_per_s),
                                .note = note});
    }
    return series;
}

void add_roofs(Plot& plot, const Run& run, const std::vector<Roof>& roofs) {
    std::vector<double> intensities;
    for (const Series& series : plot.series) {
        std::ranges::transform(series.marks, std::back_inserter(intensities), &Mark::x);
    }
    std::ranges::transform(roofs, std::back_inserter(intensities), &Roof::ridge);
    const auto [least, most] = std::ranges::minmax(intensities);
    for (const Roof& roof : roofs) {
        plot.series.push_back(roof_series(run, roof, least / 4, most * 4));
    }
}

std::string share_phrase(const Point& point, const PeakShare& peak) {
    const bool of_memory = peak.bound ? *peak.bound == Bound::memory : !point.flops_per_s;
    return fmt::format("{} of the {} peak", format_value(Unit::percent, peak.share),
                       of_memory ? format_value(Unit::bytes_per_s, peak.bytes_per_s.value_or(0))
                                 : format_value(Unit::flops_per_s, peak.flops_per_s.value_or(0)));
}

std::string bound_phrase(const PeakShare& peak) {
    if (!peak.bound) {
        return "";
    }
    if (peak.share > 1.005 && peak.share <= 1.1) {
        return ", so the device was slower when its peaks were measured";
    }
    if (peak.share > 1.1) {
        return *peak.bound == Bound::memory
                   ? ", so its data stays in a cache, or [work] counts too many bytes"
                   : ", so it uses faster units such as tensor cores, or [work] counts too much";
    }
    return fmt::format("; {} {} it", name_of(*peak.bound),
                       peak.share < 0.5 ? "is the roof above" : "bounds");
}

} // namespace

Plot roofline_plot(const Run& run, const std::string& device) {
    Plot plot{.title = "Roofline" + (device.empty() ? "" : " of " + device_label(run, device)),
              .x = {.title = "FLOP per byte", .logarithmic = true},
              .y = metric_axis(Metric::flops)};
    SeriesLooks looks(run, run.x_axis);
    std::vector<Roof> roofs;
    bool has_both_rates = false;
    for (std::size_t index = 0; index < run.points.size(); ++index) {
        const Point& point = run.points[index];
        const double flops = point.flops_per_s.value_or(0);
        const double bytes = point.bytes_per_s.value_or(0);
        if (!(flops > 0 && bytes > 0) || (!device.empty() && point.key.device != device)) {
            continue;
        }
        has_both_rates = true;
        if (!point.peak) {
            continue;
        }
        const Roof roof{point.key.device, point.key.precision, point.peak->flops_per_s.value_or(0),
                        point.peak->bytes_per_s.value_or(0)};
        if (!contains(roofs, roof)) {
            roofs.push_back(roof);
        }
        const std::string figures =
            fmt::format("{} at {:.3g} FLOP per byte\n{}{}", format_value(Unit::flops_per_s, flops),
                        flops / bytes, share_phrase(point, *point.peak), bound_phrase(*point.peak));
        looks.series_in(plot, run, point)
            .marks.push_back({.x = flops / bytes,
                              .y = flops,
                              .failed = is_failure(point),
                              .note = point_note(run, point, figures),
                              .point = index});
    }
    if (roofs.empty()) {
        plot.empty =
            has_both_rates
                ? "Run " + peaks_experiment() + " once on this device, and the roofline appears."
                : "A roofline needs both flops and bytes in the experiment's [work].";
        return plot;
    }
    add_roofs(plot, run, roofs);
    fit_axes(plot);
    return plot;
}

std::optional<Sentence> describe_peak_share(const Run& run, std::size_t point) {
    const Point& measured = run.points.at(point);
    if (!measured.peak || !has_usable_time(measured)) {
        return std::nullopt;
    }
    return Sentence{Tone::neutral,
                    fmt::format("{} reaches {}{}.", point_label(run, measured.key),
                                share_phrase(measured, *measured.peak),
                                bound_phrase(*measured.peak)),
                    point};
}

bool lacks_peaks(const Run& run) {
    return std::ranges::any_of(run.points, [](const Point& point) {
        return (point.flops_per_s || point.bytes_per_s) && !point.peak;
    });
}

} // namespace ulpbench
