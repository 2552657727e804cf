// Each figure of a point, described once. Tables, tooltips, axes and exports derive from this.
#pragma once

#include "core/results/point.h"

namespace ulpbench {

enum class Unit {
    number,
    seconds,
    flops_per_s,
    bytes_per_s,
    ratio,
    digits,
    ulp,
    error,
    percent,
    joules
};

enum class Metric {
    time,
    round_trip,
    flops,
    bytes,
    peak_share,
    speed_up, ///< Needs a second point, so only plots give it.
    digits,
    max_ulp,
    median_ulp,
    p99_ulp,
    max_abs,
    max_rel,
    scaled,
    digits_versus_f64,
    interval,
    samples,
    build,
    upload,
    first_call,
    download,
    energy,
    checked,
};

struct MetricInfo {
    std::string_view key; ///< For scripts: "median_s".
    std::string_view name;
    Unit unit = Unit::number;
    std::string_view meaning;
};

const MetricInfo& metric_info(Metric metric);

/// In base units; of the worst output where a point has several. Missing if it was not measured.
std::optional<double> metric_value(Metric metric, const Point& point);
/// Missing also for a metric that is not about accuracy.
std::optional<double> metric_value(Metric metric, const OutputErrors& output);

/// Whether the metric is a count of digits, and stands for integers that all match. People then
/// read "exact", since the number only tells the width of the type.
bool reads_exact(Metric metric, const Point& point);
bool reads_exact(Metric metric, const OutputErrors& output);

/// "exact" or "6.2".
std::string format_digits(double digits, bool exact);

/// "6.2 digits", "exact" or "no digits".
std::string digits_label(const Point& point);

/// "1.25 µs", "51.7 TFLOP/s", "1.9x", "6.2", "2.4e-8".
std::string format_value(Unit unit, double value);

/// "+12%", "3.1x" or, for digits, "-0.4". Empty if no change can be stated.
std::string format_change(Unit unit, double before, double after);

} // namespace ulpbench
