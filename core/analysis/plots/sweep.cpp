#include "core/analysis/plots/plots.h"
#include "core/analysis/plots/series.h"
#include "core/analysis/summary/crossover.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace ulpbench {
namespace {

bool is_about_speed(Metric metric) {
    return metric <= Metric::speed_up;
}

/// A metric of any point of the run or its baseline, under the chosen options.
class SweepValues {
public:
    SweepValues(const Run& run, const SweepOptions& options, SeriesLooks& looks)
        : options_(&options) {
        if (options.metric != Metric::speed_up) {
            return;
        }
        std::map<std::string, std::pair<int, double>> ranks;
        for (const Point& point : run.points) {
            const DeviceInfo* device = find_run_device(run, point.key.device);
            if (has_usable_time(point)) {
                const std::string name = looks.series_for(run, point).name;
                rivals_[name].push_back(&point);
                ranks[name].first += device != nullptr && device->kind == DeviceKind::cpu ? 2 : 1;
                ranks[name].second += point.time->median_s;
            }
        }
        rival_ = options.speed_up_over;
        if (!rivals_.contains(rival_) && !ranks.empty()) {
            rival_ = std::ranges::max_element(ranks, {}, [](const auto& rank) {
                         return rank.second;
                     })->first;
        }
    }

    const std::string& rival() const { return rival_; }

    std::optional<double> of(const Point& point) const {
        if (!is_about_speed(options_->metric)) {
            return plotted_value(options_->metric, point);
        }
        if (!point.time) {
            return std::nullopt;
        }
        if (options_->metric == Metric::speed_up) {
            return speed_up(point);
        }
        if (metric_info(options_->metric).unit == Unit::seconds) {
            return seconds(point);
        }
        const auto rate = metric_value(options_->metric, point);
        return rate ? std::optional(*rate * point.time->median_s / seconds(point)) : rate;
    }

    /// The value's interval, which follows from that of the time.
    std::optional<std::array<double, 2>> band(const Point& point, double value) const {
        if (!is_about_speed(options_->metric) || !point.time || !(point.time->low_s > 0)) {
            return std::nullopt;
        }
        const double low = 1 + (point.time->low_s - point.time->median_s) / seconds(point);
        const double high = 1 + (point.time->high_s - point.time->median_s) / seconds(point);
        if (metric_info(options_->metric).unit == Unit::seconds) {
            return std::array{value * low, value * high};
        }
        return std::array{value / high, value / low};
    }

private:
    double seconds(const Point& point) const {
        const bool round_trip = options_->round_trip || options_->metric == Metric::round_trip;
        return *metric_value(round_trip ? Metric::round_trip : Metric::time, point);
    }

    std::optional<double> speed_up(const Point& point) const {
        if (rivals_.contains(rival_)) {
            for (const Point* rival : rivals_.at(rival_)) {
                if (rival->key.precision == point.key.precision &&
                    rival->key.params == point.key.params) {
                    return seconds(*rival) / seconds(point);
                }
            }
        }
        return std::nullopt;
    }

    const SweepOptions* options_;
    std::map<std::string, std::vector<const Point*>> rivals_;
    std::string rival_;
};

void add_marks(Plot& plot, const Run& run, const Run& owner, const SweepOptions& options,
               const SweepValues& values, SeriesLooks& looks) {
    const bool shown = &owner == &run;
    for (const Point& point : owner.points) {
        const auto value = values.of(point);
        if (!value && !(shown && is_failure(point))) {
            continue;
        }
        std::string figures = value ? plot.y.title + ": " + format_value(plot.y.unit, *value) : "";
        const Point* match = shown && value && options.baseline != nullptr
                                 ? find_matching_point(run, point, *options.baseline)
                                 : nullptr;
        if (const auto before = match == nullptr ? std::nullopt : values.of(*match)) {
            figures += " (" + format_change(plot.y.unit, *before, *value) + " on the baseline)";
        }
        looks.series_in(plot, owner, point)
            .marks.push_back(
                {.x = param_value(point, plot.x.title),
                 .y = value.value_or(0),
                 .band = value ? values.band(point, *value) : std::nullopt,
                 .failed = is_failure(point),
                 .off_line = !value,
                 .note = (shown ? "" : "Baseline: ") + point_note(owner, point, figures),
                 .point = shown ? std::optional<std::size_t>(&point - run.points.data())
                                : std::nullopt});
    }
}

/// Turns series of one mark each into bars, with a kernel's precisions together in one row.
void turn_into_bars(Plot& plot) {
    std::ranges::stable_sort(plot.series, {}, [](const Series& series) {
        return std::pair(series.colour, series.variant);
    });
    plot.x = plot.y;
    std::vector<double> values;
    for (const Series& series : plot.series) {
        for (const Mark& mark : series.marks) {
            if (!mark.off_line) {
                values.push_back(mark.y);
            }
        }
    }
    const auto [least, most] = std::ranges::minmax(values.empty() ? std::vector{1.0} : values);
    plot.x.logarithmic = plot.x.logarithmic && most > 50 * least;
    values.push_back(plot.x.logarithmic ? least / 2 : 0);
    fit_axis(plot.x, values);
    plot.x.low = plot.x.logarithmic ? plot.x.low : 0;
    plot.x.high = axis_value(plot.x, 1.3); // Room for the labels.

    std::vector<std::string> labels;
    std::map<std::string, double> placed;
    for (Series& series : plot.series) {
        if (!contains(labels, series.name)) {
            labels.push_back(series.name);
        }
        const auto row =
            static_cast<double>(std::ranges::find(labels, series.name) - labels.begin());
        const double height =
            0.8 / static_cast<double>(std::ranges::count(plot.series, series.name, &Series::name));
        const double top = row - 0.4 + height * placed[series.name]++;
        for (const Mark& mark : series.marks) {
            series.bars.push_back(
                {.x = {plot.x.low, mark.off_line ? plot.x.low : mark.y},
                 .y = {top, top + 0.9 * height},
                 .label = fmt::format("{}{}: {}", series.variant, series.baseline ? " base" : "",
                                      mark.off_line ? "failed" : format_value(plot.x.unit, mark.y)),
                 .note = mark.note,
                 .failed = mark.failed,
                 .point = mark.point});
        }
        series.marks.clear();
    }
    plot.y = category_axis("Kernel", labels);
}

/// Points with no value go at the foot, in a row for each kernel so that none hides another.
void place_failures(Plot& plot) {
    std::map<std::string, double> rows;
    for (const Series& series : plot.series) {
        if (std::ranges::any_of(series.marks, &Mark::off_line)) {
            rows.try_emplace(series.name, static_cast<double>(rows.size()));
        }
    }
    const auto count = static_cast<double>(rows.size());
    const double pitch = std::min(0.045, 0.25 / std::max(count, 1.0));
    if (!rows.empty() && plot.y.logarithmic && !plot.y.zero_at) {
        plot.y.low = axis_value(plot.y, -pitch * (count + 1));
    }
    for (Series& series : plot.series) {
        for (Mark& mark : series.marks) {
            mark.y = mark.off_line ? axis_value(plot.y, 0.03 + pitch * rows[series.name]) : mark.y;
        }
    }
}

void finish_curves(Plot& plot, const std::set<double>& xs) {
    plot.x.logarithmic = *xs.begin() > 0 && *xs.rbegin() >= 4 * *xs.begin();
    for (const double x : xs) {
        plot.x.fixed_ticks.push_back({x, format_value(Unit::number, x)});
    }
    fit_axes(plot);
    if (plot.y.unit == Unit::digits) {
        plot.y.low = std::clamp(plot.y.low, -0.05, 0.0);
        plot.y.high = std::max(plot.y.high, 1.0) * 1.04;
    }
    for (Series& series : plot.series) {
        std::ranges::stable_sort(series.marks, {}, &Mark::x);
    }
    place_failures(plot);
}

void mark_crossovers(Plot& plot, const Run& run, bool round_trip) {
    std::set<std::string> marked;
    for (const Crossover& crossover : find_crossovers(run, round_trip)) {
        if (crossover.kind == Crossover::Kind::from && marked.insert(crossover.device).second) {
            plot.guides.push_back(
                {crossover.x,
                 fmt::format("{} leads in {} from {}", device_label(run, crossover.device),
                             name_of(crossover.precision), format_crossing(crossover.x))});
        }
    }
}

std::string why_no_sweep(const Run& run, Metric metric) {
    if (run.points.empty()) {
        return "No point has been measured yet.";
    }
    const bool has_times = std::ranges::any_of(run.points, has_usable_time);
    if (has_times && (metric == Metric::flops || metric == Metric::bytes)) {
        return fmt::format("Give {} under [work] in the experiment to see this rate.",
                           metric == Metric::flops ? "flops" : "bytes");
    }
    const auto any_point = [&](const auto& test) { return std::ranges::any_of(run.points, test); };
    if (any_point([&](const Point& point) { return reads_exact(metric, point); })) {
        return "The outputs are integers, and they are exact.";
    }
    if (metric == Metric::digits && any_point([](const Point& point) {
            return metric_value(Metric::max_ulp, point).has_value();
        })) {
        return "No output has digits to show. The Summary says why.";
    }
    if (metric == Metric::digits_versus_f64) {
        return "Run f64 together with a narrower precision to see this.";
    }
    return is_about_speed(metric) ? "No point was timed. The Summary says why."
                                  : "No output was checked. The Summary says why.";
}

} // namespace

Plot sweep_plot(const Run& run, const SweepOptions& options) {
    const std::string x_axis = options.x_axis.empty() ? run.x_axis : options.x_axis;
    const Run* baseline = options.baseline == &run ? nullptr : options.baseline;
    SeriesLooks looks(run, x_axis, baseline);
    const SweepValues values(run, options, looks);
    const bool is_trip = options.round_trip && options.metric == Metric::time;
    Plot plot{.x = {.title = x_axis},
              .y = metric_axis(is_trip ? Metric::round_trip : options.metric)};
    plot.title = plot.y.title;
    if (!values.rival().empty()) {
        plot.title += " over " + values.rival();
    }
    if (options.round_trip && is_about_speed(options.metric) && !is_trip) {
        plot.title += ", with transfers,";
    }
    add_marks(plot, run, run, options, values, looks);
    if (plot.series.empty()) {
        plot.empty = why_no_sweep(run, options.metric);
        return plot;
    }
    if (baseline != nullptr && !baseline->points.empty() &&
        (x_axis.empty() || find_named(baseline->points.front().key.params, x_axis) != nullptr)) {
        add_marks(plot, run, *baseline, options, values, looks);
    }
    std::set<double> xs;
    for (const Series& series : plot.series) {
        for (const Mark& mark : series.marks) {
            xs.insert(mark.x);
        }
    }
    if (x_axis.empty() || (xs.size() == 1 && run.complete)) {
        plot.title +=
            x_axis.empty() ? " by kernel" : " at " + format_params({{x_axis, *xs.begin()}});
        turn_into_bars(plot);
        return plot;
    }
    plot.title += " against " + x_axis;
    finish_curves(plot, xs);
    if (is_about_speed(options.metric) && x_axis == run.x_axis) {
        mark_crossovers(plot, run, options.round_trip);
    }
    return plot;
}

} // namespace ulpbench
