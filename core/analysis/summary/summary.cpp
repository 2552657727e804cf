#include "core/analysis/summary/summary.h"

#include "core/analysis/metrics.h"
#include "core/analysis/plots/plots.h"
#include "core/analysis/plots/roofline.h"
#include "core/analysis/tuning_views.h"
#include "core/backends/list/emulation.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

/// Indices of the points for which `key` gives text, grouped by it in the order first met.
template <class Key>
Named<std::vector<std::size_t>> group_points(const Run& run, const Key& key) {
    Named<std::vector<std::size_t>> groups;
    for (std::size_t index = 0; index < run.points.size(); ++index) {
        const std::string name = key(run.points[index]);
        if (auto* group = find_named(groups, name)) {
            group->push_back(index);
        } else if (!name.empty()) {
            groups.emplace_back(name, std::vector{index});
        }
    }
    return groups;
}

std::string and_others(std::size_t count) {
    return count > 1 ? fmt::format(" (and {} more like it)", count - 1) : "";
}

/// ": message.", or just the full stop.
std::string with_reason(std::string_view message) {
    const std::string line = first_line(message);
    return line.empty() ? "." : ": " + line + (line.ends_with('.') ? "" : ".");
}

std::string failure_reason(const Point& point) {
    const bool has_reason = !point.message.empty() || point.findings.empty();
    return with_reason(has_reason ? point.message : point.findings.front().message);
}

void describe_failures(const Run& run, std::vector<Sentence>& sentences) {
    static constexpr auto verbs = name_table("", "", "is inaccurate", "is wrong", "did not build",
                                             "crashed", "ran out of time");
    const auto groups = group_points(run, [](const Point& point) {
        return is_failure(point) ? fmt::format("{} {} {}", name_of(point.status), point.key.device,
                                               point.key.kernel)
                                 : "";
    });
    const std::size_t most = 8;
    for (std::size_t at = 0; at < std::min(groups.size(), most); ++at) {
        const auto& indices = groups[at].second;
        const Point& point = run.points[indices.front()];
        sentences.push_back({Tone::problem,
                             fmt::format("{} {}{}{}", point_label(run, point.key),
                                         verbs.at(static_cast<std::size_t>(point.status)),
                                         and_others(indices.size()), failure_reason(point)),
                             indices.front()});
    }
    if (groups.size() > most) {
        sentences.push_back({Tone::problem, "More kernels failed: the table lists every point.",
                             groups[most].second.front()});
    }
}

Sentence describe_count(const Run& run) {
    std::map<Status, std::size_t> counts;
    std::size_t failed = 0;
    for (const Point& point : run.points) {
        ++(is_failure(point) ? failed : counts[point.status]);
    }
    const std::size_t ran =
        run.points.size() - counts[Status::skipped] - counts[Status::unsupported];
    std::string text =
        fmt::format("{} of {} passed", counts[Status::ok], format_count(ran, "point"));
    const auto add = [&](std::size_t count, std::string_view one, std::string_view many) {
        text += count == 0 ? "" : fmt::format("; {} {}", count, count == 1 ? one : many);
    };
    add(failed, "failed", "failed");
    add(counts[Status::inaccurate], "is inaccurate on purpose", "are inaccurate on purpose");
    add(counts[Status::unchecked], "was not checked", "were not checked");
    add(counts[Status::skipped], "more was skipped as too slow", "more were skipped as too slow");
    add(counts[Status::unsupported], "more is unsupported", "more are unsupported");
    text += ".";
    if (!run.complete && run.planned > run.points.size()) {
        text += fmt::format(" {} of {} not measured yet.", run.planned - run.points.size(),
                            format_count(run.planned, "point"));
    }
    const bool doubtful = ran == 0 || counts[Status::unchecked] > 0;
    return {failed > 0 ? Tone::problem : (doubtful ? Tone::warning : Tone::good), text};
}

void describe_caveats(const Run& run, std::vector<Sentence>& sentences) {
    using enum FindingCode;
    for (const FindingCode code :
         {mostly_unchanged, rounding_likely, small_values_lost, overflow, flushed_subnormal,
          varies_between_runs, f32_in_f64, f64_in_f32, input_rounding, not_widened, no_reference,
          narrowed, timer_untrusted, noisy}) {
        for (const auto& [name, indices] : group_points(run, [&](const Point& point) {
                 return has_finding(point, code) ? "found" : "";
             })) {
            const Point& point = run.points[indices.front()];
            const auto finding = std::ranges::find(point.findings, code, &Finding::code);
            sentences.push_back({Tone::warning,
                                 point_label(run, point.key) + and_others(indices.size()) +
                                     with_reason(finding->message),
                                 indices.front()});
        }
    }
    for (const auto& [device, indices] : group_points(run, [](const Point& point) {
             return point.status == Status::unsupported ? point.key.device : "";
         })) {
        const Point& point = run.points[indices.front()];
        sentences.push_back({Tone::neutral,
                             point_label(run, point.key) + " cannot run" +
                                 and_others(indices.size()) + with_reason(point.message),
                             indices.front()});
    }
}

void describe_emulation(const Run& run, std::vector<Sentence>& sentences) {
    if (const auto device = std::ranges::find_if(run.devices, is_emulated);
        device != run.devices.end()) {
        sentences.push_back(
            {Tone::neutral,
             fmt::format(
                 "The emulator takes no times. It ran with warps of {} lanes, and CUDA as sm_{}.",
                 device->warp_size, device->cuda_arch)});
    }
}

void describe_left_out(const Run& run, std::vector<Sentence>& sentences) {
    std::map<std::string, std::vector<std::string>> kernels_by_reason;
    for (const LeftOut& left_out : run.left_out) {
        kernels_by_reason[left_out.reason].push_back(left_out.kernel);
    }
    for (const auto& [reason, kernels] : kernels_by_reason) {
        sentences.push_back(
            {Tone::neutral, fmt::format("Left out: {}. {}", fmt::join(kernels, ", "), reason)});
    }
}

} // namespace

std::vector<Sentence> summarize(const Run& run) {
    std::vector<Sentence> sentences =
        run.points.empty() ? describe_tuning(run) : std::vector<Sentence>();
    const auto leading = leading_point(run);
    if (!leading) {
        sentences.push_back({Tone::neutral, "No point has been measured yet."});
        return sentences;
    }
    describe_failures(run, sentences);
    sentences.push_back(describe_count(run));
    std::ranges::move(describe_tuning(run), std::back_inserter(sentences));
    std::ranges::move(describe_accuracy(run), std::back_inserter(sentences));
    std::ranges::move(describe_speed(run), std::back_inserter(sentences));
    if (auto share = describe_peak_share(run, *leading)) {
        sentences.push_back(std::move(*share));
    }
    describe_emulation(run, sentences);
    describe_caveats(run, sentences);
    describe_left_out(run, sentences);
    return sentences;
}

Sentence describe_change(const Run& run, const Run& baseline) {
    std::vector<double> ratios;
    double most_digits = 0;
    bool shares_digits = false;
    for (const Point& point : run.points) {
        const Point* match = find_matching_point(run, point, baseline);
        if (match != nullptr && has_usable_time(point) && has_usable_time(*match)) {
            ratios.push_back(point.time->median_s / match->time->median_s);
        }
        if (match != nullptr && least_digits(point) && least_digits(*match)) {
            const double change = *least_digits(point) - *least_digits(*match);
            shares_digits = true;
            most_digits = std::abs(change) > std::abs(most_digits) ? change : most_digits;
        }
    }
    const std::string digits =
        std::abs(most_digits) < 0.05
            ? "the digits are the same"
            : fmt::format("the largest change in digits is {:+.1f}", most_digits);
    if (ratios.empty()) {
        return {
            Tone::neutral,
            shares_digits
                ? fmt::format("Against the baseline, run {}, {}.", baseline.id, digits)
                : fmt::format("The baseline, run {}, has no timed point in common with this run.",
                              baseline.id)};
    }
    std::ranges::sort(ratios);
    const double median = std::sqrt(ratios[(ratios.size() - 1) / 2] * ratios[ratios.size() / 2]);
    const auto change = [](double ratio) { return format_change(Unit::seconds, 1, ratio); };
    const std::string range =
        ratios.size() == 1 ? ""
                           : fmt::format(" at the median of {} points ({} to {})", ratios.size(),
                                         change(ratios.front()), change(ratios.back()));
    return {Tone::neutral, fmt::format("Against the baseline, run {}, the time is {}{}, and {}.",
                                       baseline.id, change(median), range, digits)};
}

} // namespace ulpbench
