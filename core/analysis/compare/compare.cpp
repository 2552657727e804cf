#include "core/analysis/compare/compare.h"

#include "core/analysis/labels.h"
#include "core/analysis/metrics.h"
#include "core/backends/list/backends.h"
#include "core/results/finding_weight.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

/// A factor of two in the error.
constexpr double digits_that_count = 0.3;

TimedOn timed_on(const RunComparison& comparison, const Point& before, const Point& after) {
    const DeviceInfo* one = find_run_device(*comparison.old_run, before.key.device);
    const DeviceInfo* other = find_run_device(*comparison.new_run, after.key.device);
    if (one == nullptr || other == nullptr) {
        return TimedOn::a_processor_and_another_device;
    }
    if (one->kind != DeviceKind::cpu && other->kind != DeviceKind::cpu) {
        return TimedOn::accelerators;
    }
    return one->name == other->name ? TimedOn::one_processor
                                    : TimedOn::a_processor_and_another_device;
}

bool may_use_graph(const Run& run, const Point& point) {
    const DeviceInfo* device = find_run_device(run, point.key.device);
    return device != nullptr && traits_of(*device).replays_graphs;
}

SpeedVerdict judge_point_speed(const RunComparison& comparison, const Point& before,
                               const Point& after) {
    for (const auto& [side, point] : {std::pair("old", &before), std::pair("new", &after)}) {
        if (point->untimed_call_s) {
            return {.reason = "the emulator takes no times"};
        }
        if (!point->time || point->status == Status::wrong) {
            return {.reason = fmt::format("the {} point has no time to trust: {}", side,
                                          status_label(*point))};
        }
    }
    const SpeedVerdict verdict =
        judge_times(*before.time, *after.time, timed_on(comparison, before, after),
                    comparison.options.threshold);
    return may_use_graph(*comparison.old_run, before) && may_use_graph(*comparison.new_run, after)
               ? allow_for_graph(verdict, *before.time, *after.time)
               : verdict;
}

/// Whether going from one point to the other loses a pass, or turns lost digits into a fault.
bool loses_pass(const Point& from, const Point& to, Across across) {
    if (from.status == Status::inaccurate && to.status != Status::inaccurate && is_failure(to)) {
        return true;
    }
    if (is_failure(from) || from.status == Status::skipped || from.status == Status::unsupported) {
        return false;
    }
    // What one device or precision lacks says nothing against the kernel.
    const bool same_means = across == Across::nothing || across == Across::kernel;
    return is_failure(to) || (from.status == Status::ok && to.status == Status::inaccurate) ||
           (to.status == Status::unsupported && same_means);
}

/// The greatest loss among the outputs if there is one that counts, else the greatest change.
std::optional<double> deciding_digits_gain(const Point& before, const Point& after) {
    // NaN in place of a result loses every digit. An output of zeros has none to gain or lose.
    const auto digits = [](const OutputErrors& output) -> std::optional<double> {
        if (!output.metrics || (!output.metrics->digits && output.metrics->failed == 0)) {
            return std::nullopt;
        }
        const double known = output.metrics->digits.value_or(0);
        return std::isfinite(known) ? known : 0;
    };
    std::vector<double> gains;
    for (const auto& [name, output] : after.outputs) {
        const OutputErrors* earlier = find_named(before.outputs, name);
        if (earlier == nullptr || earlier->reference != output.reference) {
            continue;
        }
        const std::optional<double> now = digits(output);
        if (const std::optional<double> then = digits(*earlier); now && then) {
            gains.push_back(*now - *then);
        }
    }
    if (gains.empty()) {
        return std::nullopt;
    }
    const auto [least, most] = std::ranges::minmax(gains);
    return least < -digits_that_count || -least > most ? least : most;
}

/// Digits weigh the large elements, so a change in the small ones can leave them as they were.
std::string worst_element_change(const Point& before, const Point& after) {
    constexpr double factor_that_counts = 8;
    const auto one = metric_value(Metric::max_ulp, before);
    const auto other = metric_value(Metric::max_ulp, after);
    if (!one || !other ||
        std::max(*one, *other) <= factor_that_counts * std::max(std::min(*one, *other), 0.5)) {
        return {};
    }
    return fmt::format("the worst element went from {} to {} ULP", format_value(Unit::ulp, *one),
                       format_value(Unit::ulp, *other));
}

bool has_other_limits(const Point& before, const Point& after) {
    const auto limits = [](const auto& output) {
        const Limits& own = output.second.limits;
        return std::tie(own.max_ulp, own.rtol, own.atol, own.outliers, own.min_digits);
    };
    return before.key.precision == after.key.precision &&
           !std::ranges::equal(before.outputs, after.outputs, {}, limits, limits);
}

void judge_point_accuracy(ComparedPoint& compared, const Point& before, const Point& after,
                          Across across) {
    compared.digits_gained = deciding_digits_gain(before, after);
    const double gained = compared.digits_gained.value_or(0);
    if (before.status != after.status ||
        (after.status == Status::ok && has_alarm(before) != has_alarm(after))) {
        compared.accuracy_reason =
            fmt::format("was {}, is {}", status_label(before), status_label(after));
    } else if (!compared.digits_gained && least_digits(before) && least_digits(after)) {
        compared.accuracy_reason = "the references are of different kinds";
    } else {
        compared.accuracy_reason = worst_element_change(before, after);
    }
    // A pass that only a looser limit gives is no gain.
    const bool regained = loses_pass(after, before, across) &&
                          (before.status != Status::inaccurate || !has_other_limits(before, after));
    if (loses_pass(before, after, across) || (!regained && gained < -digits_that_count)) {
        compared.accuracy = Accuracy::worse;
    } else if (regained || gained > digits_that_count) {
        compared.accuracy = Accuracy::better;
    }
}

} // namespace

RunComparison compare_runs(const Run& old_run, const Run& new_run, const CompareOptions& options) {
    RunComparison comparison{&old_run, &new_run, options, list_changes(old_run, new_run)};
    for (const PointPair& pair : pair_points(old_run, new_run, options.across)) {
        ComparedPoint compared{pair};
        if (pair.is_whole()) {
            const Point& before = old_run.points[*pair.old_point];
            const Point& after = new_run.points[*pair.new_point];
            compared.speed = judge_point_speed(comparison, before, after);
            judge_point_accuracy(compared, before, after, options.across);
            if (options.across == Across::nothing) {
                add_point_changes(comparison.changes, before, after);
            }
        }
        comparison.points.push_back(std::move(compared));
    }
    return comparison;
}

std::vector<RunComparison> compare_with_first(const std::vector<Run>& runs,
                                              const CompareOptions& options) {
    std::vector<RunComparison> comparisons;
    for (std::size_t later = 1; later < runs.size(); ++later) {
        comparisons.push_back(compare_runs(runs.front(), runs[later], options));
    }
    return comparisons;
}

bool is_regression(const ComparedPoint& point) {
    return point.speed.speed == Speed::slower || point.accuracy == Accuracy::worse;
}

std::string run_name(const Run& run) {
    if (run.id != 0) {
        return fmt::format("run {}", run.id);
    }
    return fmt::format("{} ({})", run.label.empty() ? run.title : run.label, run.uuid.substr(0, 6));
}

} // namespace ulpbench
