// What a point has to say about the lines of its sources.
#pragma once

#include "core/analysis/labels.h"

namespace ulpbench {

struct LineNote {
    int line = 0;
    std::optional<double> share; ///< Of the error.
    std::optional<double> time_share;
    bool cancels = false;
    std::optional<Tone> fault;
    bool stands_out = false; ///< Its text is worth showing unasked.
    bool is_stale = false;   ///< The file has changed elsewhere since the run.
    std::string text;

    bool operator==(const LineNote&) const = default;
};

/// The point itself if it has a trace. For an inaccurate one that has none, another size of the
/// same kernel. Null if there is neither.
const Point* traced_point(const Run& run, const Point& point);

/// The faults of `point`, the trace of `traced` and a profile, which may be null, for a file whose
/// text is now `text`. The lines from its first change since the run to its last get no note.
std::vector<LineNote> line_notes(const Run& run, const Point& point, const Point* traced,
                                 const std::string& file, const std::string& text,
                                 const Profile* profile = nullptr);

/// Null unless the point reads memory that nothing has written, and also has a race. A missing
/// barrier does both.
const Finding* race_behind(const Point& point);

/// The line to look at first: a compiler's error, the worst fault, or what the trace blames.
std::optional<Diagnostic> blamed_line(const Point& point, const Point* traced);

} // namespace ulpbench
