#include "core/analysis/compare/requirements.h"

#include "core/analysis/metrics.h"
#include "core/analysis/summary/problems.h"
#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace ulpbench {
namespace {

/// Below this, a baseline's error is no yardstick: twice of it allows anything.
constexpr double least_baseline_digits = 1;

std::string with_reason(std::string_view verdict, const Point& point) {
    const std::string_view reason = failure_reason(point);
    return fmt::format("{}{} {}", verdict, reason.empty() ? "." : ":", reason);
}

/// A fault that the kernel shares with its reference, which is its own source.
const Finding* shared_fault(const Point& point) {
    std::vector codes{FindingCode::race,
                      FindingCode::divergent_barrier,
                      FindingCode::inactive_lane,
                      FindingCode::integer_overflow,
                      FindingCode::bad_shift,
                      FindingCode::never_written,
                      FindingCode::undefined_operand};
    // Where no output is infinite, it is a conversion to an integer that cannot hold the value.
    if (!has_finding(point, FindingCode::not_finite) &&
        !has_finding(point, FindingCode::overflow)) {
        codes.push_back(FindingCode::range_exceeded);
    }
    const auto fault = std::ranges::find_first_of(point.findings, codes, {}, &Finding::code);
    const bool judges_itself = std::ranges::any_of(
        point.outputs, [](const auto& output) { return !output.second.independent; });
    return judges_itself && fault != point.findings.end() ? &*fault : nullptr;
}

/// Why the point's errors say nothing, whatever the limit. Empty if they can be judged.
std::string why_unjudged(const Point& point) {
    switch (point.status) {
    case Status::unchecked:
        return with_reason("was not checked", point);
    case Status::skipped:
    case Status::unsupported:
        return with_reason("did not run", point);
    case Status::ok:
    case Status::inaccurate:
        break;
    default:
        return with_reason(failure_verb(point.status), point);
    }
    for (const auto& [name, output] : point.outputs) {
        if (!output.metrics) {
            return fmt::format("was not checked: no reference can judge '{}'.", name);
        }
    }
    if (const Finding* fault = shared_fault(point);
        fault != nullptr && point.status == Status::ok) {
        return "is judged by its own source, which has a fault, so its digits prove nothing: " +
               fault->message;
    }
    if (!least_digits(point) && point.status == Status::ok) {
        return "has no digits: its outputs and their references hold only zeros, NaN or infinity.";
    }
    return {};
}

/// Whether the figures cover all that failed, and it failed only by the default limit. They leave
/// out NaN and infinity, and the elements beyond a sample.
bool may_replace_limit(const OutputErrors& output) {
    const Limits& own = output.limits;
    const bool has_own = own.max_ulp || own.rtol || own.atol || own.min_digits;
    return !has_own && is_floating(output.type) && output.metrics->digits &&
           output.checked == output.elements;
}

/// The output that keeps an inaccurate point from being judged by other limits.
const std::string* failure_that_stands(const Point& point) {
    for (const auto& [name, output] : point.outputs) {
        const ErrorMetrics& metrics = *output.metrics;
        const bool has_few_digits = metrics.digits && metrics.digits < output.limits.min_digits;
        if ((metrics.failed > 0 || has_few_digits) && !may_replace_limit(output)) {
            return &name;
        }
    }
    return nullptr;
}

std::string least_accurate_output(const Point& point) {
    const auto rank = [](const auto& entry) {
        return std::pair(entry.second.metrics->failed == 0, entry.second.metrics->digits);
    };
    return std::ranges::min_element(point.outputs, {}, rank)->first;
}

std::set<std::string> kernels_of(const Run& run) {
    std::set<std::string> names;
    for (const Point& point : run.points) {
        names.insert(point.key.kernel);
    }
    return names;
}

/// One kernel may need a table that the other does not.
bool has_same_inputs(const Run& one, const Run& other) {
    const auto hashes = [](const Run& run) {
        std::set<std::string> all;
        for (const DataFile& file : run.snapshot.data) {
            all.insert(file.hash);
        }
        return all;
    };
    const std::set<std::string> first = hashes(one);
    const std::set<std::string> second = hashes(other);
    return one.seed == other.seed && first.empty() == second.empty() &&
           (std::ranges::includes(first, second) || std::ranges::includes(second, first));
}

/// Whether two outputs may have the same true values, as far as their largest one tells.
bool may_be_same_result(const OutputErrors& one, const OutputErrors& other) {
    const auto largest = [](const OutputErrors& output) {
        const bool is_whole = output.checked == output.elements;
        return is_whole ? output.metrics->max_abs / output.metrics->scaled : std::nan("");
    };
    return one.elements == other.elements &&
           !(std::abs(largest(one) - largest(other)) > 0.01 * largest(one));
}

class AccuracyCheck {
public:
    AccuracyCheck(const Run& run, const AccuracyRequirement& wanted)
        : run_(run), wanted_(wanted), baseline_kernel_(wanted.baseline_kernel) {}

    std::vector<Shortfall> run() {
        if (wanted_.baseline != nullptr) {
            choose_baseline_kernel();
        }
        for (at_ = 0; at_ < run_.points.size(); ++at_) {
            if (is_chosen(run_.points[at_].key.kernel)) {
                precisions_.insert(run_.points[at_].key.precision);
                check_point(run_.points[at_]);
            }
        }
        check_coverage();
        return std::move(found_);
    }

private:
    bool holds_baseline() const {
        return wanted_.baseline != nullptr && wanted_.baseline->uuid == run_.uuid;
    }

    bool is_chosen(const std::string& kernel) const {
        return (wanted_.kernels.empty() || contains(wanted_.kernels, kernel)) &&
               !(holds_baseline() && kernel == baseline_kernel_);
    }

    void choose_baseline_kernel() {
        const std::set<std::string> names = kernels_of(*wanted_.baseline);
        if (baseline_kernel_.empty() && names.size() == 1) {
            baseline_kernel_ = *names.begin();
        }
        if (!names.contains(baseline_kernel_)) {
            throw Error(ErrorCode::usage,
                        fmt::format("the baseline must be one kernel of {}, which has {}",
                                    run_name(*wanted_.baseline),
                                    names.empty() ? "none" : listed({names.begin(), names.end()})));
        }
        if (!has_same_inputs(run_, *wanted_.baseline)) {
            throw Error(ErrorCode::usage,
                        fmt::format("{} had other inputs, so its error is no baseline for {}",
                                    run_name(*wanted_.baseline), run_name(run_)));
        }
    }

    void add(const std::string& text, const std::string& output = {}) {
        found_.push_back({point_label(run_, run_.points[at_].key) + " " + text, at_, output});
    }

    void check_point(const Point& point) {
        if (const std::string why = why_unjudged(point); !why.empty()) {
            add(why);
            return;
        }
        const Precision precision = point.key.precision;
        if (point.status == Status::inaccurate) {
            const bool has_limit = wanted_.digits.at(precision) || wanted_.max_ulp.at(precision) ||
                                   wanted_.baseline != nullptr;
            const std::string* standing = failure_that_stands(point);
            if (!has_limit || standing != nullptr) {
                add(with_reason("is inaccurate", point),
                    standing != nullptr ? *standing : least_accurate_output(point));
                return;
            }
        }
        for (const auto& [name, output] : point.outputs) {
            check_limits(name, output, precision);
        }
        if (wanted_.baseline != nullptr) {
            check_against_baseline(point);
        }
    }

    void check_limits(const std::string& name, const OutputErrors& output, Precision precision) {
        const ErrorMetrics& metrics = *output.metrics;
        const std::optional<double> digits = wanted_.digits.at(precision);
        if (digits && metrics.digits && !output.is_exact() && !(*metrics.digits >= *digits)) {
            add(fmt::format("has {:.2f} right digits in '{}', and needs {}.",
                            std::floor(100 * *metrics.digits) / 100, name, *digits),
                name);
        }
        const std::optional<double> ulp = wanted_.max_ulp.at(precision);
        if (ulp && !(metrics.max_ulp <= *ulp)) {
            add(fmt::format("is off by {:.4g} ULP in '{}', and may be off by {}.", metrics.max_ulp,
                            name, *ulp),
                name);
        }
    }

    /// On the point's own device, if the baseline ran there.
    const Point* baseline_point(const PointKey& key) const {
        const Point* found = nullptr;
        for (const Point& other : wanted_.baseline->points) {
            if (other.key ==
                    PointKey{baseline_kernel_, other.key.device, key.precision, key.params} &&
                (found == nullptr || other.key.device == key.device)) {
                found = &other;
            }
        }
        return found;
    }

    void check_against_baseline(const Point& point) {
        const Point* baseline = baseline_point(point.key);
        if (baseline == nullptr) {
            add(fmt::format("has no baseline: {} was not measured at this precision and size.",
                            baseline_kernel_));
            return;
        }
        std::string why = why_unjudged(*baseline);
        if (why.empty() && baseline->status == Status::inaccurate &&
            least_digits(*baseline).value_or(0) < least_baseline_digits) {
            why = "has no right digit itself.";
        }
        if (!why.empty()) {
            add(fmt::format("has no baseline, since {} {}", baseline_kernel_, why));
            return;
        }
        for (std::size_t index = 0; index < point.outputs.size(); ++index) {
            const auto& [name, output] = point.outputs[index];
            const OutputErrors* other = find_named(baseline->outputs, name);
            if (other == nullptr && baseline->outputs.size() == point.outputs.size()) {
                other = &baseline->outputs[index].second;
            }
            check_against_output(name, output, other);
        }
    }

    void check_against_output(const std::string& name, const OutputErrors& output,
                              const OutputErrors* other) {
        if (other == nullptr || !may_be_same_result(output, *other)) {
            add(fmt::format("has no baseline: {} computes no output like '{}'.", baseline_kernel_,
                            name));
        } else if (!(output.metrics->max_abs <= wanted_.factor * other->metrics->max_abs)) {
            add(fmt::format("is off by up to {} in '{}', which is over {} times the {} of {}.",
                            format_value(Unit::error, output.metrics->max_abs), name,
                            wanted_.factor, format_value(Unit::error, other->metrics->max_abs),
                            baseline_kernel_),
                name);
        }
    }

    void check_coverage() {
        if (!run_.complete) {
            found_.push_back(
                {fmt::format("The run was cut short after {} of {}.", run_.points.size(),
                             format_count(run_.planned, "point"))});
        }
        for (const LeftOut& left_out : run_.left_out) {
            if (is_chosen(left_out.kernel)) {
                found_.push_back({left_out.kernel + " did not run: " + left_out.reason});
            }
        }
        for (const std::string& kernel : wanted_.kernels) {
            if (!kernels_of(run_).contains(kernel)) {
                found_.push_back({fmt::format("The run has no point of '{}'.", kernel)});
            }
        }
        if (precisions_.empty()) {
            found_.push_back({"There is no point to check."});
            return;
        }
        for (const Precision precision : all_precisions) {
            if (!precisions_.contains(precision) && (wanted_.digits.for_one.contains(precision) ||
                                                     wanted_.max_ulp.for_one.contains(precision))) {
                found_.push_back({fmt::format("There is a limit for {0}, but no {0} point.",
                                              name_of(precision))});
            }
        }
    }

    const Run& run_;
    const AccuracyRequirement& wanted_;
    std::string baseline_kernel_;
    std::size_t at_ = 0;
    std::set<Precision> precisions_; ///< Of the chosen points.
    std::vector<Shortfall> found_;
};

/// Empty if the new point is as good as the old one.
std::string why_not_as_fast(const RunComparison& comparison, const ComparedPoint& compared) {
    const Point& point = comparison.point_of(compared);
    const std::string old_name = run_name(*comparison.old_run);
    if (std::string why = why_unjudged(point); !why.empty()) {
        return why;
    }
    if (!compared.old_point) {
        return fmt::format("is not in {}, which needs the same kernel name, device name, "
                           "precision and size.",
                           old_name);
    }
    if (compared.accuracy == Accuracy::worse) {
        return fmt::format("is less accurate than in {}: {}, from {}.", old_name,
                           digits_label(point),
                           digits_label(comparison.old_run->points[*compared.old_point]));
    }
    const SpeedVerdict& speed = compared.speed;
    if (!speed.ratio) {
        return fmt::format("cannot be timed against {}: {}.", old_name, speed.reason);
    }
    const std::string ratio = fmt::format("{:.2f} times as long as in {}", *speed.ratio, old_name);
    if (speed.speed == Speed::slower) {
        return fmt::format("is slower: it takes {}.", ratio);
    }
    if (speed.speed == Speed::inconclusive && !(*speed.ratio <= 1 + comparison.options.threshold)) {
        return fmt::format("may be slower: it takes {}, but {}.", ratio,
                           speed.reason.empty() ? "that could be noise" : speed.reason);
    }
    return {};
}

} // namespace

std::optional<double> LimitByPrecision::at(Precision precision) const {
    const auto found = for_one.find(precision);
    return found == for_one.end() ? for_all : found->second;
}

std::vector<Shortfall> accuracy_shortfalls(const Run& run, const AccuracyRequirement& requirement) {
    return AccuracyCheck(run, requirement).run();
}

std::vector<Shortfall> speed_shortfalls(const RunComparison& comparison) {
    const Run& run = *comparison.new_run;
    std::vector<Shortfall> found;
    for (const ComparedPoint& compared : comparison.points) {
        if (const std::string why = compared.new_point ? why_not_as_fast(comparison, compared) : "";
            !why.empty()) {
            found.push_back({point_label(run, comparison.point_of(compared).key) + " " + why,
                             compared.new_point});
        }
    }
    if (run.points.empty() || !run.complete) {
        found.push_back({fmt::format("The run has {} of its {}.", run.points.size(),
                                     format_count(run.planned, "point"))});
    }
    return found;
}

} // namespace ulpbench
