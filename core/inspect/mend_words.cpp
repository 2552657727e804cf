#include "core/inspect/mend_words.h"

#include "core/analysis/plots/series.h"
#include "core/analysis/trace_views.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

std::string digits_of(const Point& point) {
    const std::optional<double> digits = least_digits(point);
    return digits ? fmt::format("{:.1f}", *digits) : "0";
}

std::optional<double> time_ratio(const Point& point, const Point& original) {
    return point.time && original.time
               ? std::optional(point.time->median_s / original.time->median_s)
               : std::nullopt;
}

Sentence describe_success(const Mending& mending) {
    const MendCandidate& best = mending.candidates[*mending.best];
    if (best.diff.empty()) {
        return {Tone::good, fmt::format("It has {} right digits already, and no narrower type that "
                                        "keeps {:g} was found to be faster.",
                                        digits_of(best.point), mending.digits)};
    }
    const std::optional<double> ratio = time_ratio(best.point, mending.original);
    return {
        Tone::good,
        fmt::format("{}: from {} to {} right digits{}{}.", best.change.description,
                    digits_of(mending.original), digits_of(best.point),
                    best.fresh ? fmt::format(" ({} on fresh data)", digits_of(*best.fresh)) : "",
                    ratio ? fmt::format(", in {:.2f}x the time", *ratio) : "")};
}

std::string reason_for_failure(const Mending& mending, Point proposed) {
    if (!proposed.trace) {
        return "The engine cannot run the kernel: " + first_line(proposed.message);
    }
    const Trace& trace = *proposed.trace;
    if (mending.digits > trace.most_digits) {
        return fmt::format("The output's type holds only {:.1f} digits, so no code can do that.",
                           trace.most_digits);
    }
    if (trace.input_digits && *trace.input_digits < mending.digits) {
        return fmt::format("The problem is ill-conditioned: rounding its inputs alone leaves about "
                           "{:.1f} digits, so no code can mend it. Only wider inputs can.",
                           *trace.input_digits);
    }
    if (mending.best) {
        const MendCandidate& best = mending.candidates[*mending.best];
        if (least_digits(best.fresh.value_or(best.point)) >= mending.digits) {
            return "That has the digits, but is still " +
                   std::string(name_of(best.fresh.value_or(best.point).status)) + ": " +
                   first_line(best.fresh.value_or(best.point).message);
        }
    }
    proposed.outputs = mending.original.outputs;
    proposed.status = Status::inaccurate;
    if (!trace_explains(proposed)) {
        return "Rounding in its lines does not explain the error, so look at its logic, and at "
               "fast maths.";
    }
    return describe_blame(proposed) +
           " No known rewrite fits, and a wider type does not get there. Buffers, vectors, "
           "members of structs and macros keep their types, so change those by hand.";
}

} // namespace

std::vector<Sentence> describe_mending(const Mending& mending, const Point& proposed,
                                       bool has_fresh_data) {
    if (mending.original.outputs.empty()) {
        return {{Tone::problem, "The kernel does not run: " + mending.original.message}};
    }
    if (!mending.has_reached()) {
        const Point& nearest =
            mending.best ? mending.candidates[*mending.best].point : mending.original;
        return {{Tone::problem,
                 fmt::format("Nothing reaches {:g} digits. As it is written it has {}{}.",
                             mending.digits, digits_of(mending.original),
                             mending.best ? fmt::format(", and the nearest change gives {}",
                                                        digits_of(nearest))
                                          : "")},
                {Tone::neutral, reason_for_failure(mending, proposed)}};
    }
    std::vector<Sentence> sentences{describe_success(mending)};
    if (!has_fresh_data) {
        sentences.push_back({Tone::warning, "The experiment's inputs are fixed, so it was checked "
                                            "on no other data."});
    }
    if (!mending.original.time) {
        sentences.push_back(
            {Tone::neutral, "This device takes no times, so the smallest change was chosen."});
    }
    if (proposed.trace && proposed.trace->input_digits.value_or(HUGE_VAL) < mending.digits) {
        sentences.push_back(
            {Tone::warning,
             fmt::format(
                 "Those digits are right for the inputs as they are stored. The problem is "
                 "ill-conditioned: if they were rounded to {}, that left only about {:.1f}, "
                 "and no code can mend that.",
                 name_of(mending.original.key.precision), *proposed.trace->input_digits)});
    }
    return sentences;
}

Table mending_table(const Mending& mending) {
    Table table{{{"status", "Status", "Against the original's reference, and the digits wanted."},
                 {"digits", "Digits", "The fewest right digits among the outputs.", true},
                 {"fresh_digits", "On fresh data", "The same with other inputs.", true},
                 {"median_s", "Time", "The median time of one call.", true},
                 {"description", "Change"}}};
    const auto add = [&](const std::string& description, const Point& point,
                         const std::optional<Point>& fresh) {
        const Point& last = fresh ? *fresh : point;
        table.rows.push_back({{.text = std::string(name_of(last.status)),
                               .note = last.message,
                               .tone = status_tone(last)},
                              digits_cell(least_digits(point), is_exact(point)),
                              fresh ? digits_cell(least_digits(*fresh), is_exact(*fresh)) : Cell(),
                              value_cell(Unit::seconds, metric_value(Metric::time, point)),
                              {description}});
    };
    add("As it is written", mending.original, std::nullopt);
    for (const MendCandidate& candidate : mending.candidates) {
        add(candidate.change.description, candidate.point, candidate.fresh);
    }
    return table;
}

} // namespace ulpbench
