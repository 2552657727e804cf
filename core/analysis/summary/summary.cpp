#include "core/analysis/summary/summary.h"

#include "core/analysis/metrics.h"
#include "core/analysis/plots/plots.h"
#include "core/analysis/plots/roofline.h"
#include "core/analysis/summary/problems.h"
#include "core/analysis/tuning_views.h"
#include "core/backends/list/emulation.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

Sentence describe_count(const Run& run) {
    std::map<Status, std::size_t> counts;
    std::size_t failed = 0;
    std::size_t warned = 0;
    for (const Point& point : run.points) {
        warned += point.status == Status::ok && has_alarm(point) ? 1 : 0;
        ++(is_failure(point) ? failed : counts[point.status]);
    }
    const std::size_t ran =
        run.points.size() - counts[Status::skipped] - counts[Status::unsupported];
    std::string text =
        fmt::format("{} of {} passed", counts[Status::ok], format_count(ran, "point"));
    text += warned == 0 ? "" : fmt::format(", {} with warnings", warned);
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
    const bool doubtful = ran == 0 || warned > 0 || counts[Status::unchecked] > 0;
    return {failed > 0 ? Tone::problem : (doubtful ? Tone::warning : Tone::good), text};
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
    const auto add = [&](std::vector<Sentence> more) {
        std::ranges::move(more, std::back_inserter(sentences));
    };
    const std::vector<Sentence> failures = describe_failures(run);
    add(failures);
    add(describe_findings(run, Weight::alarm, failures));
    sentences.push_back(describe_count(run));
    add(describe_tuning(run));
    add(describe_accuracy(run));
    add(describe_findings(run, Weight::doubt, failures));
    add(describe_speed(run));
    if (auto share = describe_peak_share(run, *leading)) {
        sentences.push_back(std::move(*share));
    }
    describe_emulation(run, sentences);
    add(describe_findings(run, Weight::remark, failures));
    add(describe_unsupported(run));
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
