#include "core/runner/sweep/forecast.h"

#include "core/base/text.h"
#include "core/experiment/plan/problem.h"

#include <fmt/format.h>

#include <cmath>
#include <ranges>

namespace ulpbench {
namespace {

/// A shorter call may be all launch delay, which says nothing about larger sizes.
constexpr double least_telling_s = 1e-3;

} // namespace

double Forecast::work_of(const Params& params) const {
    const Problem problem(experiment_, params);
    if (const auto flops = problem.flops(ElementType::f64)) {
        return *flops;
    }
    if (const auto bytes = problem.bytes(ElementType::f64)) {
        return *bytes;
    }
    double elements = 0;
    for (const Data& data : experiment_.data) {
        elements += static_cast<double>(element_count(problem.shape(data, ElementType::f64)));
    }
    return elements;
}

void Forecast::add(const Point& point) {
    const std::optional<double> seconds = seconds_of_call(point);
    if (seconds || point.status == Status::timeout) {
        series_[describe_series(point.key, axis_)].push_back({work_of(point.key.params),
                                                              seconds.value_or(INFINITY),
                                                              is_failure(point), point.key.params});
    }
}

const Forecast::Sighting* Forecast::latest(const PointKey& key) const {
    const auto found = series_.find(describe_series(key, axis_));
    return found == series_.end() ? nullptr : &found->second.back();
}

std::optional<double> Forecast::call_seconds(const PointKey& key) const {
    const Sighting* last = latest(key);
    if (last == nullptr) {
        return std::nullopt;
    }
    const double work = work_of(key.params);
    if (!(last->work > 0) || (std::isinf(last->seconds) && work <= last->work)) {
        return std::nullopt;
    }
    return last->seconds * work / last->work;
}

std::string Forecast::reason_to_skip(const PointKey& key) const {
    const std::optional<double> seconds = call_seconds(key);
    const Sighting* last = latest(key);
    if (!seconds || *seconds <= experiment_.skip_above_s || last->seconds < least_telling_s ||
        work_of(key.params) <= last->work) {
        return {};
    }
    const double* size = find_named(key.params, axis_);
    const std::string way = size == nullptr ? ""
                                            : fmt::format(" Ask for {}={} to measure it anyway.",
                                                          axis_, format_number(*size));
    if (std::isinf(*seconds)) {
        return fmt::format("The kernel timed out at {}.{}", format_params(last->params), way);
    }
    return fmt::format("One call would take about {}, judging by {}, and the sweep allows {}.{}",
                       format_seconds(*seconds), format_params(last->params),
                       format_seconds(experiment_.skip_above_s), way);
}

std::vector<Witness> Forecast::witnesses(const PointKey& key, Backend backend) const {
    // A kernel that was not measured is taken to be slow, but less so the later it stands in the
    // file, since authors add the faster ones at the end.
    constexpr double unknown_s = 5;
    std::vector<std::pair<double, Witness>> ranked;
    for (const Kernel& kernel : std::views::reverse(experiment_.kernels)) {
        for (const bool on_host : {true, false}) {
            const bool is_own = kernel.name == key.kernel && !on_host;
            const bool can_run = on_host ? backend != host_backend && kernel.runs_on(host_backend)
                                         : kernel.runs_on(backend);
            if (is_own || !can_run || !kernel.runs_at(Precision::f64)) {
                continue;
            }
            const PointKey other{kernel.name, on_host ? "cpu:0" : key.device, Precision::f64,
                                 key.params};
            if (const Sighting* last = latest(other); last != nullptr && last->failed) {
                continue;
            }
            // Libraries come before all else.
            const double library_rank = on_host == traits_of(backend).library_beats_host ? -1 : -2;
            ranked.push_back(
                {kernel.is_library() ? library_rank : call_seconds(other).value_or(unknown_s),
                 {kernel.name, on_host}});
        }
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<double, Witness>::first);
    std::vector<Witness> best;
    best.reserve(ranked.size());
    for (const auto& [seconds, witness] : ranked) {
        best.push_back(witness);
    }
    return best;
}

} // namespace ulpbench
