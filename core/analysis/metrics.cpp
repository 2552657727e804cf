#include "core/analysis/metrics.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

constexpr std::array<MetricInfo, 22> metric_infos{{
    {"median_s", "Time", Unit::seconds,
     "The median time of one call, after warming up, without transfers."},
    {"round_trip_s", "Round trip", Unit::seconds,
     "Upload, one call and download: what decides whether a GPU pays."},
    {"flops_per_s", "Arithmetic rate", Unit::flops_per_s,
     "The experiment's [work] flops, divided by the time."},
    {"bytes_per_s", "Memory rate", Unit::bytes_per_s,
     "The experiment's [work] bytes, divided by the time."},
    {"peak_share", "Of peak", Unit::percent,
     "The arithmetic or the memory rate, whichever is nearer its peak, over the peak that was "
     "measured on this device. Caches and tensor cores can take it past 100%."},
    {"speed_up", "Speed-up", Unit::ratio,
     "Another kernel's time at the same precision and size, divided by this one's."},
    {"digits", "Right digits", Unit::digits,
     "Decimal digits that agree with the reference: -log10 of the relative error in the 2-norm, "
     "capped at what the type can hold. Blank beside new NaN or infinity, and where all is zero."},
    {"max_ulp", "Max ULP", Unit::ulp,
     "The largest error, in units in the last place of the true value. Correct rounding gives at "
     "most 0.5. Sums that cancel make it large in sound kernels: read the digits there."},
    {"median_ulp", "Median ULP", Unit::ulp,
     "Half of the checked elements are within this many units in the last place."},
    {"p99_ulp", "99% ULP", Unit::ulp,
     "99% of the checked elements are within this many units in the last place."},
    {"max_abs", "Max absolute", Unit::error, "The largest distance from the reference."},
    {"max_rel", "Max relative", Unit::error,
     "The largest error as a fraction of the element's own true value."},
    {"scaled", "Scaled error", Unit::error,
     "The largest error as a fraction of the output's largest true value."},
    {"digits_versus_f64", "Digits against f64", Unit::digits,
     "Digits that agree with the same kernel's f64 output: the whole cost of the narrow type, the "
     "rounding of its inputs included."},
    {"interval", "Interval", Unit::percent,
     "Half the width of the median's 95% confidence interval, as a share of the median."},
    {"samples", "Samples", Unit::number, "How many timings the median is taken from."},
    {"build_s", "Build", Unit::seconds, "Compiling the kernel, or finding it in a cache."},
    {"upload_s", "Upload", Unit::seconds, "Copying the inputs to the device."},
    {"first_call_s", "First call", Unit::seconds,
     "The call before warming up, in which drivers may still compile."},
    {"download_s", "Download", Unit::seconds, "Copying the outputs back from the device."},
    {"energy_j", "Energy", Unit::joules, "What the whole card uses for one call."},
    {"checked", "Checked", Unit::number, "Elements that were checked against the named reference."},
}};
static_assert(metric_infos.size() == static_cast<std::size_t>(Metric::checked) + 1);

std::optional<double> timing_value(Metric metric, const Timing& time) {
    // clang-format off
    switch (metric) {
    case Metric::time: return time.median_s;
    case Metric::round_trip: return std::max(time.round_trip_s, time.median_s);
    case Metric::interval: return (time.high_s - time.low_s) / 2 / time.median_s;
    case Metric::samples: return static_cast<double>(time.samples);
    case Metric::build: return time.build_s;
    case Metric::upload: return time.upload_s;
    case Metric::first_call: return time.first_call_s;
    case Metric::download: return time.download_s;
    default: return std::nullopt;
    }
    // clang-format on
}

/// Three significant digits, with "2.4e-8" for printf's "2.4e-08".
std::string three_digits(double value) {
    std::string text = fmt::format("{:.3g}", value);
    const std::size_t mark = text.find('e');
    if (mark == std::string::npos) {
        return text;
    }
    return fmt::format("{}e{}", text.substr(0, mark), std::stoi(text.substr(mark + 1)));
}

/// Exact integers count only where nothing else has the figure.
std::optional<double> least_digits_versus_f64(const Point& point) {
    std::optional<double> least;
    std::optional<double> exact_integers;
    for (const auto& [name, output] : point.outputs) {
        if (const auto digits = metric_value(Metric::digits_versus_f64, output)) {
            auto& kind = reads_exact(Metric::digits_versus_f64, output) ? exact_integers : least;
            kind = std::min(kind.value_or(*digits), *digits);
        }
    }
    return least ? least : exact_integers;
}

} // namespace

const MetricInfo& metric_info(Metric metric) {
    return metric_infos.at(static_cast<std::size_t>(metric));
}

std::optional<double> metric_value(Metric metric, const OutputErrors& output) {
    if (metric == Metric::digits_versus_f64 && output.versus_f64) {
        return output.versus_f64->digits;
    }
    if (!output.metrics) {
        return std::nullopt;
    }
    // clang-format off
    switch (metric) {
    case Metric::digits: return output.metrics->digits;
    case Metric::max_ulp: return output.metrics->max_ulp;
    case Metric::median_ulp: return output.metrics->median_ulp;
    case Metric::p99_ulp: return output.metrics->p99_ulp;
    case Metric::max_abs: return output.metrics->max_abs;
    case Metric::max_rel: return output.metrics->max_rel;
    case Metric::scaled: return output.metrics->scaled;
    case Metric::checked: return static_cast<double>(output.checked);
    default: return std::nullopt;
    }
    // clang-format on
}

std::optional<double> metric_value(Metric metric, const Point& point) {
    if (metric == Metric::energy) {
        return point.energy_j;
    }
    if (metric == Metric::flops || metric == Metric::bytes) {
        return metric == Metric::flops ? point.flops_per_s : point.bytes_per_s;
    }
    if (metric == Metric::peak_share) {
        return point.peak ? std::optional(point.peak->share) : std::nullopt;
    }
    if (const auto value = point.time ? timing_value(metric, *point.time) : std::nullopt) {
        return value;
    }
    if (metric_info(metric).unit == Unit::digits) {
        return metric == Metric::digits ? least_digits(point) : least_digits_versus_f64(point);
    }
    std::optional<double> worst;
    for (const auto& [name, output] : point.outputs) {
        const auto value = metric_value(metric, output);
        if (value && metric == Metric::checked) {
            worst = worst.value_or(0) + *value;
        } else if (value && (!worst || std::isnan(*value) || *value > *worst)) {
            worst = value;
        }
    }
    return worst;
}

bool reads_exact(Metric metric, const OutputErrors& output) {
    if (metric == Metric::digits_versus_f64) {
        return !is_floating(output.type) && output.versus_f64 && output.versus_f64->digits &&
               output.versus_f64->max_abs == 0;
    }
    return metric == Metric::digits && output.is_exact();
}

bool reads_exact(Metric metric, const Point& point) {
    return metric_info(metric).unit == Unit::digits && metric_value(metric, point) &&
           std::ranges::all_of(point.outputs, [&](const auto& entry) {
               return reads_exact(metric, entry.second) || !metric_value(metric, entry.second);
           });
}

std::string format_digits(double digits, bool exact) {
    return exact ? "exact" : format_value(Unit::digits, digits);
}

std::string digits_label(const Point& point) {
    const std::optional<double> digits = least_digits(point);
    if (!digits) {
        return "no digits";
    }
    return is_exact(point) ? "exact" : format_value(Unit::digits, *digits) + " digits";
}

std::string format_value(Unit unit, double value) {
    if (!std::isfinite(value)) {
        return std::isnan(value) ? "NaN" : fmt::format("{}", value);
    }
    const bool plainly_whole = std::abs(value) >= 100 && std::abs(value) < 1e6;
    switch (unit) {
    case Unit::seconds:
        return format_seconds(value);
    case Unit::joules:
        return format_quantity(value, "J");
    case Unit::flops_per_s:
        return format_quantity(value, "FLOP/s");
    case Unit::bytes_per_s:
        return format_quantity(value, "B/s");
    case Unit::ratio:
        if (value < 1) {
            return fmt::format("{:.2g}x", value);
        }
        return fmt::format("{:.{}f}x", value, value < 9.95 ? 1 : 0);
    case Unit::digits:
        return fmt::format("{:.1f}", value);
    case Unit::percent:
        return fmt::format("{:.{}f}%", 100 * value, std::abs(value) < 0.0995 && value != 0 ? 1 : 0);
    case Unit::number:
        return value == std::floor(value) && std::abs(value) < 1e12 ? format_number(value)
                                                                    : fmt::format("{:.6g}", value);
    default:
        return plainly_whole ? fmt::format("{:.0f}", value) : three_digits(value);
    }
}

std::string format_change(Unit unit, double before, double after) {
    if (!std::isfinite(before) || !std::isfinite(after)) {
        return {};
    }
    if (unit == Unit::digits) {
        return std::abs(after - before) < 0.05 ? "±0" : fmt::format("{:+.1f}", after - before);
    }
    if (before == after) {
        return "±0";
    }
    if (before <= 0 || after <= 0) {
        return "was " + format_value(unit, before);
    }
    const double ratio = after / before;
    if (ratio >= 2 || ratio <= 0.1) {
        return format_value(Unit::ratio, ratio);
    }
    return (ratio > 1 ? "+" : "") + format_value(Unit::percent, ratio - 1);
}

} // namespace ulpbench
