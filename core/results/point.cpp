#include "core/results/point.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench {

std::string format_params(const Params& params) {
    std::string text;
    for (const auto& [name, value] : params) {
        text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, format_number(value));
    }
    return text;
}

std::string describe(const PointKey& key) {
    return fmt::format("{} {}{}{} on {}", key.kernel, name_of(key.precision),
                       key.params.empty() ? "" : " ", format_params(key.params), key.device);
}

std::optional<double> seconds_of_call(const Point& point) {
    return point.time ? point.time->median_s : point.untimed_call_s;
}

bool is_failure(const Point& point) {
    if (point.status == Status::inaccurate) {
        return !point.expect_inaccurate;
    }
    return !contains(
        std::array{Status::ok, Status::unchecked, Status::skipped, Status::unsupported},
        point.status);
}

std::optional<double> least_digits(const Point& point) {
    std::optional<double> least;
    std::optional<double> exact_integers;
    for (const auto& [name, output] : point.outputs) {
        if (!output.metrics) {
            continue;
        }
        // An exact u8 has 2.4 digits, which says nothing about the floats beside it.
        const bool is_exact = !is_floating(output.type) && output.metrics->max_abs == 0;
        std::optional<double>& kind = is_exact ? exact_integers : least;
        kind = std::min(kind.value_or(output.metrics->digits), output.metrics->digits);
    }
    return least ? least : exact_integers;
}

bool has_finding(const Point& point, FindingCode code) {
    return std::ranges::find(point.findings, code, &Finding::code) != point.findings.end();
}

} // namespace ulpbench
