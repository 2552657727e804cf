#include "core/analysis/summary/headline.h"

#include "core/analysis/line_notes.h"
#include "core/analysis/plots/plots.h"
#include "core/analysis/plots/series.h"
#include "core/analysis/summary/problems.h"
#include "core/analysis/trace_views.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

enum Rank { did_not_run, wrong, inaccurate, warned, unchecked, lesson, passed, not_measured };

constexpr std::size_t most_notes = 3;

Rank rank_of(const Point& point) {
    switch (point.status) {
    case Status::ok:
        return has_alarm(point) ? warned : passed;
    case Status::unchecked:
        return unchecked;
    case Status::inaccurate:
        return point.expect_inaccurate ? lesson : inaccurate;
    case Status::wrong:
        return wrong;
    default:
        return is_failure(point) ? did_not_run : not_measured;
    }
}

std::string as_sentence(std::string_view message) {
    std::string text = first_line(message);
    return text.empty() || text.ends_with('.') || text.ends_with("…") ? text : text + ".";
}

std::string right_digits(const Point& point) {
    const std::optional<double> digits = least_digits(point);
    return digits ? format_value(Unit::digits, *digits) + " right digits" : "no right digit";
}

/// As integers do where rounding decides a tie.
bool misses_by_one(const Point& point) {
    return fails_only_in_integers(point) &&
           std::ranges::none_of(point.outputs, [](const auto& entry) {
               const auto& metrics = entry.second.metrics;
               return metrics && metrics->failed > 0 && metrics->max_abs > 1;
           });
}

/// A fault's own words, else the line that a trace blames, else the element that misses its limit.
std::string cause_of(const Run& run, const Point& point) {
    const std::vector<Finding> findings = worst_first(point.findings);
    if (rank_of(point) == warned) {
        return as_sentence(findings.front().message);
    }
    if (const Finding* race = race_behind(point)) {
        const std::string_view read = failure_reason(point);
        return as_sentence(read.substr(0, read.find(". "))) + " A race may be the cause. " +
               as_sentence(race->message);
    }
    if (const auto turned = std::ranges::find(findings, FindingCode::other_branch, &Finding::code);
        turned != findings.end() && point.status == Status::inaccurate && !has_alarm(point) &&
        misses_by_one(point)) {
        return as_sentence(turned->message);
    }
    if (const Point* traced = has_alarm(point) ? nullptr : traced_point(run, point)) {
        if (const std::string blame = describe_worst_line(*traced, run.snapshot); !blame.empty()) {
            return traced == &point ? blame
                                    : fmt::format("{} It was traced{}.", blame,
                                                  at_swept_params(run, traced->key));
        }
    }
    if ((point.status == Status::inaccurate || point.status == Status::crashed) &&
        has_alarm(point) && findings.front().line > 0) {
        return as_sentence(findings.front().message);
    }
    // The worst element says enough, without the count of the others.
    const std::string_view reason = failure_reason(point);
    const bool is_plain_loss = point.status == Status::inaccurate && !has_alarm(point);
    return as_sentence(reason.substr(0, is_plain_loss ? reason.find(". ") : reason.size()));
}

/// How the same kernel does in its other precisions: " f64 passes."
std::string describe_siblings(const Run& run, const Point& point) {
    const auto rounded = describe_rounded_inputs(run);
    std::string text;
    for (const std::size_t at : precision_siblings(run, &point - run.points.data())) {
        const Point& other = run.points[at];
        if (&other != &point && other.status == Status::ok) {
            text += fmt::format(" {} passes{}, with {}.{}", name_of(other.key.precision),
                                least_digits(other) < least_digits(point) ? " its own, looser limit"
                                                                          : "",
                                digits_label(other),
                                rounded && rounded->point == at ? " But " + rounded->text : "");
        } else if (&other != &point && is_failure(other)) {
            text += fmt::format(" {} fails too.", name_of(other.key.precision));
        }
    }
    return text;
}

std::string title_of(const Run& run, const Point& point) {
    const std::vector<std::size_t> siblings = precision_siblings(run, &point - run.points.data());
    const bool is_at_any_precision = rank_of(point) <= wrong && siblings.size() > 1 &&
                                     std::ranges::all_of(siblings, [&](std::size_t at) {
                                         return run.points[at].status == point.status;
                                     });
    const std::string who = is_at_any_precision ? point.key.kernel : short_label(run, point.key);
    const std::string at = at_swept_params(run, point.key);
    switch (point.status) {
    case Status::ok:
        return fmt::format("{} passes{}, but with a warning.", who, at);
    case Status::unchecked:
        return fmt::format("{} ran{}, but nothing could check it.", who, at);
    case Status::inaccurate:
        return fmt::format(
            "{} {}{}: {}.", who, point.expect_inaccurate ? "loses digits on purpose" : "fails", at,
            fails_only_in_integers(point) ? "its integers differ" : right_digits(point));
    case Status::build_error:
        return who + " does not build.";
    case Status::skipped:
    case Status::unsupported:
        return "Nothing could run.";
    default:
        return fmt::format("{} {}{}.", who, failure_verb(point.status), at);
    }
}

Headline describe_passing(const Run& run, std::size_t leading) {
    std::map<Precision, const Point*> worst;
    std::size_t count = 0;
    for (const Point& point : run.points) {
        count += point.status == Status::ok ? 1 : 0;
        if (point.status == Status::ok && least_digits(point)) {
            const Point*& kept = worst[point.key.precision];
            const auto rank = [](const Point& one) {
                return std::pair(is_exact(one), least_digits(one));
            };
            kept = kept == nullptr || rank(point) < rank(*kept) ? &point : kept;
        }
    }
    std::vector<std::string> parts;
    for (const auto& [precision, point] : worst) {
        if (!is_exact(*point)) {
            parts.push_back(fmt::format("{} in {}",
                                        parts.empty() ? right_digits(*point)
                                                      : format_digits(*least_digits(*point), false),
                                        name_of(precision)));
        }
    }
    std::string title = count == 1   ? "It passes"
                        : count == 2 ? "Both points pass"
                                     : fmt::format("All {} points pass", count);
    if (count < run.points.size()) {
        title = count == 1 ? "The one point that ran passes"
                           : fmt::format("All {} points that ran pass", count);
    }
    title += run.complete ? "" : " so far";
    if (!parts.empty()) {
        title += fmt::format(": {}{}", count > worst.size() ? "at least " : "", listed(parts));
    } else if (!worst.empty()) {
        title += ": the integers are exact";
    }
    if (const auto rounded = describe_rounded_inputs(run)) {
        return {Tone::good, title + ".", "But " + rounded->text, leading};
    }
    const std::vector<Sentence> speed = describe_speed(run);
    return {Tone::good, title + ".", speed.empty() ? "" : speed.front().text, leading};
}

} // namespace

std::pair<int, double> standing(const Point& point) {
    const Rank rank = rank_of(point);
    const bool lost_digits = rank == inaccurate || rank == lesson;
    // Between errors that read alike, the first point stays the worst.
    return {rank, lost_digits ? std::round(10 * least_digits(point).value_or(-1)) : 0};
}

std::size_t fastest_point(const Run& run) {
    const auto rank = [&](const Point& point) {
        const bool timed = has_usable_time(point);
        return std::tuple(timed, point.status == Status::ok, param_value(point, run.x_axis),
                          timed ? -point.time->median_s : 0);
    };
    return std::ranges::max_element(run.points, {}, rank) - run.points.begin();
}

std::optional<std::size_t> leading_point(const Run& run) {
    if (run.points.empty()) {
        return std::nullopt;
    }
    const auto worst = std::ranges::min_element(run.points, {}, standing);
    return rank_of(*worst) == passed ? fastest_point(run) : worst - run.points.begin();
}

Headline headline_of(const Run& run) {
    const std::optional<std::size_t> leading = leading_point(run);
    if (!leading) {
        return {Tone::neutral, "No point has been measured yet."};
    }
    const Point& point = run.points[*leading];
    if (rank_of(point) == passed) {
        return describe_passing(run, *leading);
    }
    return {
        rank_of(point) == not_measured ? Tone::warning : status_tone(point), title_of(run, point),
        cause_of(run, point) + (rank_of(point) == inaccurate ? describe_siblings(run, point) : ""),
        leading};
}

std::vector<Sentence> caveats_of(const Run& run, const Headline& headline) {
    return headline.tone == Tone::good ? describe_findings(run, Weight::doubt, {})
                                       : std::vector<Sentence>();
}

RunDigest digest_of(const Run& run, const Run* baseline) {
    RunDigest digest{headline_of(run), {}, summarize(run)};
    const Headline& headline = digest.headline;
    std::vector<Sentence>& notes = digest.notes;
    if (!headline.point) {
        return digest;
    }
    const Sentence count = describe_count(run);
    if (headline.tone != Tone::good || !run.complete) {
        notes.push_back(count);
    }
    const auto change =
        baseline == nullptr ? std::nullopt : std::optional(describe_change(run, *baseline));
    if (change) {
        notes.push_back(*change);
    }
    for (const Sentence& sentence : digest.sentences) {
        const bool is_said = sentence.text == count.text || sentence.text == headline.cause ||
                             (sentence.point == headline.point && sentence.tone == headline.tone);
        const auto is_alike = [&](const Sentence& note) {
            return note.point && note.point == sentence.point && note.tone == sentence.tone;
        };
        const bool repeats = std::ranges::any_of(notes, is_alike) ||
                             (sentence.tone == Tone::lesson && headline.tone == Tone::lesson);
        if (!is_said && !repeats && sentence.tone != Tone::good && notes.size() < most_notes) {
            notes.push_back(sentence);
        }
    }
    if (change) {
        digest.sentences.insert(std::ranges::find(digest.sentences, Tone::neutral, &Sentence::tone),
                                *change);
    }
    return digest;
}

} // namespace ulpbench
