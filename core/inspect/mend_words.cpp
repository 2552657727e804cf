#include "core/inspect/mend_words.h"

#include "core/analysis/plots/series.h"
#include "core/analysis/trace_views.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// A near miss is not rounded up to the digits that it misses.
std::optional<double> shown_digits(const Point& point) {
    const std::optional<double> digits = least_digits(point);
    const bool looks_whole = digits && std::ceil(*digits) - *digits < 0.05;
    return looks_whole && point.status != Status::ok ? std::floor(*digits * 10) / 10 : digits;
}

/// Rounding the inputs costs far more than a rounding, and more than the digits wanted allow.
bool is_ill_conditioned(const Trace& trace, double wanted) {
    return trace.input_digits && *trace.input_digits < std::min(wanted, trace.most_digits - 1);
}

std::string digits_of(const Point& point) {
    const std::optional<double> digits = shown_digits(point);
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
        return {Tone::good,
                fmt::format("It has {} right digits already{}.", digits_of(best.point),
                            best.point.time
                                ? ", and no narrower type was found that is faster and keeps enough"
                                : "")};
    }
    const std::optional<double> ratio = time_ratio(best.point, mending.original);
    const bool is_within_noise = ratio && best.point.time->low_s <= mending.original.time->high_s &&
                                 mending.original.time->low_s <= best.point.time->high_s;
    return {
        Tone::good,
        fmt::format("{}: from {} to {} right digits{}{}.", best.change.description,
                    digits_of(mending.original), digits_of(best.point),
                    best.fresh ? fmt::format(" ({} on fresh data)", digits_of(*best.fresh)) : "",
                    ratio ? fmt::format(", in {:.2f}x the time{}", *ratio,
                                        is_within_noise ? " (within the noise)" : "")
                          : "")};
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
    if (is_ill_conditioned(trace, mending.digits) &&
        least_digits(mending.original).value_or(0) < *trace.input_digits - 1) {
        return "Most of the loss is the formula's, and the changes that were tried do not undo "
               "it. It needs another algorithm.";
    }
    if (is_ill_conditioned(trace, mending.digits)) {
        return fmt::format("The problem is ill-conditioned: one rounding of its inputs typically "
                           "leaves {:.1f} digits, so no code can mend it. Only wider inputs can.",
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
    const bool has_widened = std::ranges::any_of(mending.candidates, [](const MendCandidate& one) {
        return one.change.kind == ProposalKind::widening;
    });
    return describe_blame(proposed) +
           (has_widened ? " The wider types that were tried do not get there."
                        : " No way was found to widen those lines.") +
           " Buffers, vectors, macros and classes, such as CUDA's __half, keep their types, so "
           "change those by hand.";
}

std::vector<Sentence> describe_search(const Mending& mending, const Point& proposed,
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
    if (const auto& fresh = mending.original_fresh; fresh && fresh->status != Status::ok) {
        sentences.push_back(
            {Tone::neutral, fmt::format("As it is written it passes on the experiment's data, but "
                                        "has only {} digits on fresh data.",
                                        digits_of(*fresh))});
    }
    if (!mending.original.time && !mending.candidates[*mending.best].diff.empty()) {
        sentences.push_back(
            {Tone::neutral, "This device takes no times, so the smallest change was chosen."});
    }
    if (proposed.trace && is_ill_conditioned(*proposed.trace, mending.digits)) {
        sentences.push_back(
            {Tone::warning,
             fmt::format(
                 "Those digits are right for the inputs as they are stored. The problem is "
                 "ill-conditioned: rounding the inputs to {} typically leaves {:.1f} digits, "
                 "and no code can mend that.",
                 name_of(mending.original.key.precision), *proposed.trace->input_digits)});
    }
    return sentences;
}

} // namespace

std::vector<Sentence> describe_mending(const Mending& mending, const Point& faults,
                                       const Point& proposed, bool has_fresh_data) {
    if (mending.original.status == Status::wrong) {
        return with_alarms({Tone::problem, "It is wrong whatever its digits, so nothing was tried. "
                                           "Mend this by hand first:"},
                           mending.original);
    }
    std::vector<Sentence> sentences = describe_search(mending, proposed, has_fresh_data);
    if (!is_fault_of_rewrite(faults)) {
        std::ranges::move(describe_alarms(faults), std::back_inserter(sentences));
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
                              digits_cell(shown_digits(point), is_exact(point)),
                              fresh ? digits_cell(shown_digits(*fresh), is_exact(*fresh)) : Cell(),
                              value_cell(Unit::seconds, metric_value(Metric::time, point)),
                              {description}});
    };
    add("As it is written", mending.original, mending.original_fresh);
    for (const MendCandidate& candidate : mending.candidates) {
        add(candidate.change.description, candidate.point, candidate.fresh);
    }
    return table;
}

} // namespace ulpbench
