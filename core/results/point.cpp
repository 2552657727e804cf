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

std::string describe_series(PointKey key, const std::string& axis) {
    std::erase_if(key.params, [&](const auto& param) { return param.first == axis; });
    return describe(key);
}

std::string without_place(const Finding& finding) {
    const std::string place = fmt::format("{}:{}: ", finding.file, finding.line);
    return finding.message.substr(finding.message.starts_with(place) ? place.size() : 0);
}

void drop_times(Point& point) {
    point.time.reset();
    point.untimed_call_s.reset();
    point.flops_per_s.reset();
    point.bytes_per_s.reset();
    point.energy_j.reset();
    point.profile.reset();
}

bool is_fault_of_rewrite(const Point& point) {
    return point.status == Status::unsupported && (has_finding(point, FindingCode::out_of_bounds) ||
                                                   has_finding(point, FindingCode::unwritten_read));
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
        if (const std::optional<double> digits = output.metrics->digits) {
            // An exact u8 has 2.4 digits, which says nothing about the floats beside it.
            std::optional<double>& kind = output.is_exact() ? exact_integers : least;
            kind = std::min(kind.value_or(*digits), *digits);
        } else if (output.metrics->failed > 0) {
            return std::nullopt;
        }
    }
    return least ? least : exact_integers;
}

bool is_exact(const Point& point) {
    return least_digits(point) && std::ranges::all_of(point.outputs, [](const auto& entry) {
               const OutputErrors& output = entry.second;
               return output.is_exact() || !output.metrics || !output.metrics->digits;
           });
}

bool fails_only_in_integers(const Point& point) {
    const auto fails = [&](bool in_floats) {
        return std::ranges::any_of(point.outputs, [&](const auto& entry) {
            const OutputErrors& output = entry.second;
            return output.metrics && output.metrics->failed > 0 &&
                   is_floating(output.type) == in_floats;
        });
    };
    return fails(false) && !fails(true);
}

bool trace_explains(const Point& point) {
    if (!point.trace || point.trace->lines.empty()) {
        return false;
    }
    const Trace& trace = *point.trace;
    if (point.outputs.empty()) { // The device was not run.
        return true;
    }
    // The trace's loss may be that of a float. Rounding reaches an integer only through a decision.
    const bool may_be_logic = std::ranges::any_of(point.outputs, [](const auto& entry) {
        return entry.second.independent && is_floating(entry.second.type);
    });
    if (may_be_logic && fails_only_in_integers(point) &&
        !has_finding(point, FindingCode::other_branch)) {
        return false;
    }
    // A smaller problem loses less, but must still show a clear loss.
    const bool is_milder =
        trace.params != point.key.params && trace.digits < trace.most_digits - 1.5;
    return trace.digits <= least_digits(point).value_or(0) + (is_milder ? 2.5 : 0.7);
}

bool has_finding(const Point& point, FindingCode code) {
    return std::ranges::find(point.findings, code, &Finding::code) != point.findings.end();
}

} // namespace ulpbench
