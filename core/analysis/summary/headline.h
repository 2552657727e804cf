// The one thing to say about a run: the worst that happened, and its cause.
#pragma once

#include "core/analysis/summary/summary.h"

namespace ulpbench {

struct Headline {
    Tone tone = Tone::neutral;
    std::string title; ///< "f32 fails: 0.0 right digits."
    std::string cause; ///< "Line 11 cancels 21 bits." It may be empty.
    std::optional<std::size_t> point;

    std::string text() const { return cause.empty() ? title : title + " " + cause; }
};

/// The lower, the worse: faults, then lost digits, the fewest first, then doubts, then passes.
std::pair<int, double> standing(const Point& point);

/// The point to show first: the worst, or if all is well the fastest at the last parameter values.
std::optional<std::size_t> leading_point(const Run& run);

/// At the last parameter values that have a time. The run must have points.
std::size_t fastest_point(const Run& run);

Headline headline_of(const Run& run);

/// What qualifies the headline of a run that passes, such as a check that could not be made.
std::vector<Sentence> caveats_of(const Run& run, const Headline& headline);

struct RunDigest {
    Headline headline;
    std::vector<Sentence> notes;     ///< The few that add most to the headline and the scoreboard.
    std::vector<Sentence> sentences; ///< All of `summarize`, and the change from the baseline.
};

/// `baseline` may be null.
RunDigest digest_of(const Run& run, const Run* baseline);

} // namespace ulpbench
