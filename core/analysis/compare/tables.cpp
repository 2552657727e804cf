#include "core/analysis/compare/views.h"

#include "core/analysis/plots/series.h"
#include "core/base/dates.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

Tone verdict_tone(Speed speed) {
    constexpr std::array tones{Tone::neutral, Tone::good, Tone::problem, Tone::warning};
    return tones.at(static_cast<std::size_t>(speed));
}

Tone verdict_tone(Accuracy accuracy) {
    constexpr std::array tones{Tone::neutral, Tone::good, Tone::problem};
    return tones.at(static_cast<std::size_t>(accuracy));
}

std::string old_to_new(std::string_view before, std::string_view after) {
    return before == after ? std::string(after) : fmt::format("{} → {}", before, after);
}

Cell figure_cell(const Run& run, std::optional<std::size_t> point, Metric metric) {
    if (!point) {
        return {};
    }
    const std::optional<double> value = metric_value(metric, run.points[*point]);
    return reads_exact(metric, run.points[*point]) ? digits_cell(value, true)
                                                   : value_cell(metric_info(metric).unit, value);
}

Cell time_cell(const Run& run, std::optional<std::size_t> point, const SpeedVerdict& verdict,
               std::size_t side) {
    Cell stored = figure_cell(run, point, Metric::time);
    if (!verdict.seconds) {
        return stored;
    }
    Cell compared = value_cell(Unit::seconds, verdict.seconds->at(side));
    compared.note = "The run's own median is " + stored.text;
    return compared;
}

Cell ratio_cell(const SpeedVerdict& verdict) {
    if (!verdict.ratio) {
        return {};
    }
    std::string note = fmt::format("Noise leaves {:.2f} to {:.2f} open", verdict.low, verdict.high);
    if (verdict.alternations > 0) {
        note += fmt::format(", after {} alternations", verdict.alternations);
    }
    return {fmt::format("{:.2f}", *verdict.ratio), verdict.ratio, {}, note};
}

std::vector<Cell> comparison_row(const RunComparison& comparison, const ComparedPoint& point) {
    const Run& old_run = *comparison.old_run;
    const Run& new_run = *comparison.new_run;
    const PointKey& after = comparison.point_of(point).key;
    const PointKey& before = point.old_point ? old_run.points[*point.old_point].key : after;
    const std::string device = device_label(comparison.run_of(point), after.device);

    Cell speed{point.new_point ? "only new" : "only old"};
    Cell accuracy;
    if (point.is_whole()) {
        speed = {std::string(name_of(point.speed.speed)),
                 {},
                 {},
                 point.speed.reason,
                 verdict_tone(point.speed.speed)};
        accuracy = {std::string(name_of(point.accuracy)),
                    {},
                    {},
                    point.accuracy_reason,
                    verdict_tone(point.accuracy)};
    }
    return {{run_name(new_run)},
            {old_to_new(before.kernel, after.kernel)},
            {point.is_whole() ? old_to_new(device_label(old_run, before.device), device) : device},
            {old_to_new(name_of(before.precision), name_of(after.precision))},
            {format_params(after.params)},
            time_cell(old_run, point.old_point, point.speed, 0),
            time_cell(new_run, point.new_point, point.speed, 1),
            ratio_cell(point.speed),
            speed,
            figure_cell(old_run, point.old_point, Metric::digits),
            figure_cell(new_run, point.new_point, Metric::digits),
            accuracy,
            {point.accuracy_reason.empty() && point.speed.speed != Speed::inconclusive
                 ? point.speed.reason
                 : point.accuracy_reason}};
}

/// "2 slower, 5 the same", without the counts that are 0.
std::string tally_text(std::initializer_list<std::pair<std::size_t, const char*>> counts) {
    std::vector<std::string> parts;
    for (const auto& [count, word] : counts) {
        if (count > 0) {
            parts.push_back(fmt::format("{} {}", count, word));
        }
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

/// The commonest reason why two times got no verdict, as a sentence; empty if all got one.
std::string doubt_text(const RunComparison& comparison) {
    std::map<std::string, std::size_t> reasons;
    for (const ComparedPoint& point : comparison.points) {
        if (point.speed.ratio && point.speed.speed == Speed::inconclusive) {
            ++reasons[point.speed.reason];
        }
    }
    if (reasons.empty()) {
        return {};
    }
    const auto& [reason, count] =
        *std::ranges::max_element(reasons, {}, [](const auto& entry) { return entry.second; });
    return fmt::format(" For {}, {}.", format_count(count, "inconclusive point"), reason);
}

} // namespace

Sentence summarize(const RunComparison& comparison) {
    std::map<Speed, std::size_t> speeds;
    std::map<Accuracy, std::size_t> accuracies;
    std::size_t alone = 0;
    std::size_t untimed = 0;
    for (const ComparedPoint& point : comparison.points) {
        if (point.is_whole()) {
            const bool is_untimed =
                comparison.old_run->points.at(*point.old_point).untimed_call_s ||
                comparison.new_run->points.at(*point.new_point).untimed_call_s;
            ++(is_untimed ? untimed : speeds[point.speed.speed]);
            ++accuracies[point.accuracy];
        } else {
            ++alone;
        }
    }
    std::string text = fmt::format("Comparing {} with {}", run_name(*comparison.new_run),
                                   run_name(*comparison.old_run));
    if (accuracies.empty()) {
        return {Tone::warning, text + ": no points pair up. Where the devices, precisions or "
                                      "kernel names differ, compare across those."};
    }
    const bool by_ab = std::ranges::any_of(
        comparison.points, [](const ComparedPoint& point) { return point.speed.alternations > 0; });
    text += fmt::format(". Speed{}: {}. Accuracy: {}.", by_ab ? " by A/B" : "",
                        tally_text({{speeds[Speed::slower], "slower"},
                                    {speeds[Speed::faster], "faster"},
                                    {speeds[Speed::same], "the same"},
                                    {speeds[Speed::inconclusive], "inconclusive"},
                                    {untimed, "not timed"}}),
                        tally_text({{accuracies[Accuracy::worse], "worse"},
                                    {accuracies[Accuracy::better], "better"},
                                    {accuracies[Accuracy::same], "the same"}}));
    if (alone > 0) {
        text += fmt::format(" On one side only: {}.", format_count(alone, "point"));
    }
    text += doubt_text(comparison);
    if (std::ranges::any_of(comparison.points, is_regression)) {
        return {Tone::problem, text};
    }
    const bool gained = speeds[Speed::faster] + accuracies[Accuracy::better] > 0;
    return {gained ? Tone::good : Tone::neutral, text};
}

Sentence summarize_changes(const RunComparison& comparison) {
    constexpr std::size_t most_named = 3;
    const std::vector<Change>& changes = comparison.changes;
    if (changes.empty()) {
        return {Tone::neutral,
                "Sources, options, devices, drivers, compilers and inputs are the same."};
    }
    std::string text = "What differs: ";
    for (std::size_t at = 0; at < std::min(changes.size(), most_named); ++at) {
        text += (at == 0 ? "" : "; ") + first_line(describe(changes[at]));
    }
    if (changes.size() > most_named) {
        text += fmt::format("; and {} more", changes.size() - most_named);
    }
    return {Tone::neutral, text + "."};
}

Table comparison_table(const std::vector<RunComparison>& comparisons) {
    const std::string time = "The median of the samples compared; after A/B, of its middle pair";
    const std::string digits(metric_info(Metric::digits).meaning);
    Table table{
        {{"run", "Run", "The run that is held against the first"},
         {"kernel", "Kernel"},
         {"device", "Device"},
         {"precision", "Precision"},
         {"params", "Parameters"},
         {"old_median_s", "Old time", time, true},
         {"new_median_s", "New time", time, true},
         {"ratio", "Ratio", "New time over old; after A/B, of the times taken in alternation",
          true},
         {"speed", "Speed", "Faster or slower only beyond both the threshold and the noise"},
         {"old_digits", "Old digits", digits, true},
         {"new_digits", "New digits", digits, true},
         {"accuracy", "Accuracy", "Worse is a lost pass, or over 0.3 digits lost"},
         {"remark", "Remark"}}};
    for (const RunComparison& comparison : comparisons) {
        for (const ComparedPoint& point : comparison.points) {
            table.rows.push_back(comparison_row(comparison, point));
        }
    }
    if (comparisons.size() == 1) {
        table.columns.erase(table.columns.begin());
        for (std::vector<Cell>& row : table.rows) {
            row.erase(row.begin());
        }
    }
    return table;
}

Table trend_table(const std::vector<TrendSample>& samples) {
    Table table{{{"run", "Run", "", true},
                 {"started", "Started"},
                 {"status", "Status"},
                 {"median_s", "Time", std::string(metric_info(Metric::time).meaning), true},
                 {"digits", "Digits", std::string(metric_info(Metric::digits).meaning), true},
                 {"label", "Label"}}};
    std::optional<double> before_s;
    for (const TrendSample& sample : samples) {
        const Point point{.status = sample.status};
        Cell time = value_cell(Unit::seconds, sample.median_s);
        if (before_s && sample.median_s) {
            time.change = format_change(Unit::seconds, *before_s, *sample.median_s);
        }
        before_s = sample.median_s;
        table.rows.push_back({{std::to_string(sample.run), static_cast<double>(sample.run)},
                              {format_date(sample.started)},
                              {.text = status_label(point), .tone = status_tone(point)},
                              time,
                              digits_cell(sample.digits, sample.exact),
                              {sample.label}});
    }
    return table;
}

Cell outcome_cell(const RunSummary& run) {
    if (!run.complete) {
        return {.text = fmt::format("{} of {} done", run.points, run.planned) +
                        (run.failures > 0 ? fmt::format(", {} failed", run.failures) : ""),
                .tone = Tone::warning};
    }
    if (run.failures > 0) {
        return {.text = fmt::format("{} of {} failed", run.failures, run.points),
                .tone = Tone::problem};
    }
    // Not `good`: some of them may be unchecked, or carry warnings.
    return {.text = format_count(run.points, "point"), .tone = Tone::neutral};
}

Table history_table(const std::vector<RunSummary>& runs) {
    Table table{{{"run", "Run", "", true},
                 {"started", "Started"},
                 {"title", "Experiment"},
                 {"outcome", "Outcome"},
                 {"label", "Label"},
                 {"devices", "Devices"}}};
    for (const RunSummary& run : runs) {
        table.rows.push_back({{std::to_string(run.id), static_cast<double>(run.id)},
                              {format_date(run.started)},
                              {run.title.empty() ? run.experiment : run.title},
                              outcome_cell(run),
                              {(run.pinned ? "[baseline] " : "") + run.label},
                              {fmt::format("{}", fmt::join(run.devices, ", "))}});
    }
    return table;
}

} // namespace ulpbench
