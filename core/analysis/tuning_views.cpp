#include "core/analysis/tuning_views.h"

#include "core/analysis/plots/series.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <numeric>

namespace ulpbench {
namespace {

Point candidate_as_point(const Candidate& candidate) {
    return {.status = candidate.status};
}

using CandidatePlace = std::function<std::optional<std::array<double, 2>>(std::size_t, double)>;

/// A mark for each timed candidate, at the place given for its index and time.
std::vector<Series> candidate_marks(const TuningSearch& search, const CandidatePlace& place) {
    std::vector<Series> all{
        {.name = "Candidate", .colour = 0, .line = LineStyle::none, .hollow = true},
        {.name = "Untuned", .colour = 2, .line = LineStyle::none, .shape = MarkShape::square},
        {.name = "Winner", .colour = 1, .line = LineStyle::none, .shape = MarkShape::diamond}};
    for (std::size_t at = 0; at < search.candidates.size(); ++at) {
        const Candidate& candidate = search.candidates[at];
        const auto seconds = candidate.best_known_s();
        const auto where = seconds ? place(at, *seconds) : std::nullopt;
        if (seconds && where) {
            all[candidate.values == search.winner ? 2 : (at == 0 ? 1 : 0)].marks.push_back(
                {.x = (*where)[0],
                 .y = (*where)[1],
                 .failed = !search.has_passed(candidate),
                 .note = fmt::format("{}: {}, {}", format_params(candidate.values),
                                     format_seconds(*seconds),
                                     status_label(candidate_as_point(candidate))),
                 .point = at});
        }
    }
    std::erase_if(all, [](const Series& series) { return series.marks.empty(); });
    return all;
}

Plot finished_search_plot(Plot plot, Series line) {
    if (plot.series.empty()) {
        plot.empty = "No candidate has these figures yet.";
        return plot;
    }
    plot.series.push_back(std::move(line));
    fit_axes(plot);
    return plot;
}

} // namespace

std::vector<std::size_t> ranked_candidates(const TuningSearch& search) {
    std::vector<std::size_t> ranked(search.candidates.size());
    std::iota(ranked.begin(), ranked.end(), 0);
    std::ranges::stable_sort(ranked, {}, [&](std::size_t at) {
        const Candidate& candidate = search.candidates[at];
        return std::tuple(candidate.values != search.winner, !search.has_passed(candidate),
                          candidate.best_known_s().value_or(INFINITY));
    });
    return ranked;
}

Sentence summarize(const Run& run, const TuningSearch& search) {
    const auto& tried = search.candidates;
    const std::size_t failed =
        tried.size() -
        std::ranges::count_if(tried, [&](const Candidate& one) { return search.has_passed(one); });
    const std::string subject = point_label(run, search.key);
    const std::string effort = fmt::format(
        "Tried {} in {}{}.",
        tried.size() < search.allowed
            ? fmt::format("{} of {} combinations", tried.size(), search.allowed)
            : format_count(tried.size(), "combination"),
        format_seconds(search.seconds), failed > 0 ? fmt::format("; {} failed", failed) : "");
    const auto winner = std::ranges::find(tried, search.winner, &Candidate::values);
    if (winner == tried.end()) {
        const bool none_passed = failed == tried.size() && failed > 0;
        return {none_passed ? Tone::problem : Tone::warning,
                fmt::format("{}: {}. {}", subject,
                            none_passed ? "no combination passed" : "the search has not finished",
                            effort)};
    }
    const double seconds = winner->best_known_s().value_or(0);
    std::string gain = "the untuned values fail";
    if (winner == tried.begin()) {
        gain = "these are the untuned values";
    } else if (search.has_passed(tried.front())) {
        gain = format_value(Unit::ratio, tried.front().best_known_s().value_or(0) / seconds) +
               " as fast as the untuned values";
    }
    const bool checked = winner->status == Status::ok;
    return {checked ? Tone::good : Tone::warning,
            fmt::format("{}: {} wins at {} ({}){}. {}", subject, format_params(winner->values),
                        format_seconds(seconds), gain,
                        checked ? "" : ", but no reference could check it", effort)};
}

std::vector<Sentence> describe_tuning(const Run& run) {
    std::vector<Sentence> sentences;
    sentences.reserve(run.searches.size());
    for (const TuningSearch& search : run.searches) {
        sentences.push_back(summarize(run, search));
    }
    std::vector<std::string> told;
    for (std::size_t at = 0; run.searches.empty() && at < run.points.size(); ++at) {
        const Point& point = run.points[at];
        const std::string subject =
            point_label(run, {point.key.kernel, point.key.device, point.key.precision});
        if (!point.tuning.empty() && !contains(told, subject)) {
            told.push_back(subject);
            sentences.push_back({Tone::neutral,
                                 fmt::format("{} uses {}, which tuning found.", subject,
                                             format_params(point.tuning)),
                                 at});
        }
    }
    return sentences;
}

Table candidate_table(const TuningSearch& search) {
    Table table;
    for (const auto& [name, values] : search.space) {
        table.columns.push_back({name, name, "", true});
    }
    table.columns.insert(
        table.columns.end(),
        {{"status", "Status"},
         {"median_s", "Time", "Of one short timing", true},
         {"final_s", "In the finals", "The lower quartile of timings taken in alternation", true},
         {"digits", "Digits", std::string(metric_info(Metric::digits).meaning), true},
         {"remark", "Remark"}});
    for (const std::size_t at : ranked_candidates(search)) {
        const Candidate& candidate = search.candidates[at];
        std::vector<Cell>& row = table.rows.emplace_back();
        for (const auto& [name, values] : search.space) {
            const double* value = find_named(candidate.values, name);
            row.push_back(value != nullptr ? Cell{format_number(*value), *value} : Cell{});
        }
        const Point point = candidate_as_point(candidate);
        const std::string role = candidate.values == search.winner
                                     ? (at == 0 ? "winner, untuned" : "winner")
                                     : (at == 0 ? "untuned" : "");
        const std::string reason =
            search.has_passed(candidate) ? "" : first_line(candidate.message);
        row.insert(row.end(),
                   {{.text = status_label(point), .tone = status_tone(point)},
                    value_cell(Unit::seconds, candidate.median_s),
                    value_cell(Unit::seconds, candidate.final_s),
                    digits_cell(candidate.digits, candidate.exact),
                    {.text = role + (role.empty() || reason.empty() ? "" : ": ") + reason,
                     .note = candidate.message}});
    }
    return table;
}

Plot search_progress_plot(const TuningSearch& search) {
    Plot plot{.title = "Progress",
              .x = {.title = "Time spent searching", .unit = Unit::seconds},
              .y = metric_axis(Metric::time)};
    Series best{.name = "Best so far", .shape = MarkShape::none};
    plot.series = candidate_marks(search, [&](std::size_t at, double seconds) {
        const Candidate& candidate = search.candidates[at];
        if (!best.marks.empty()) {
            best.marks.push_back({.x = candidate.at_s, .y = best.marks.back().y});
        }
        if (search.has_passed(candidate) && (best.marks.empty() || seconds < best.marks.back().y)) {
            best.marks.push_back({.x = candidate.at_s, .y = seconds});
        }
        return std::array{candidate.at_s, seconds};
    });
    return finished_search_plot(std::move(plot), std::move(best));
}

Plot tuned_name_plot(const TuningSearch& search, const std::string& name) {
    Plot plot{
        .title = "Time against " + name, .x = {.title = name}, .y = metric_axis(Metric::time)};
    std::map<double, double> fastest;
    plot.series = candidate_marks(search, [&](std::size_t at, double seconds) {
        const double* found = find_named(search.candidates[at].values, name);
        const double value = found != nullptr ? *found : 0;
        double& least = fastest.try_emplace(value, INFINITY).first->second;
        least = search.has_passed(search.candidates[at]) ? std::min(least, seconds) : least;
        return std::array{value, seconds};
    });
    Series best{.name = "Best at each value", .shape = MarkShape::none};
    for (const auto& [value, seconds] : fastest) {
        plot.x.fixed_ticks.push_back({value, format_number(value)});
        plot.x.logarithmic = fastest.begin()->first > 0 && value >= 8 * fastest.begin()->first;
        if (std::isfinite(seconds)) {
            best.marks.push_back({.x = value, .y = seconds});
        }
    }
    return finished_search_plot(std::move(plot), std::move(best));
}

Plot candidate_front_plot(const TuningSearch& search) {
    Plot plot{.title = "Time against error",
              .x = metric_axis(Metric::time),
              .y = metric_axis(Metric::scaled)};
    plot.series = candidate_marks(search, [&](std::size_t at, double seconds) {
        const auto error = search.candidates[at].scaled;
        return error ? std::optional(std::array{seconds, *error}) : std::nullopt;
    });
    Series front = pareto_front(plot.series);
    return finished_search_plot(std::move(plot), std::move(front));
}

} // namespace ulpbench
