// A trace as people read it.
#pragma once

#include "core/analysis/summary/summary.h"
#include "core/analysis/tables/table.h"

namespace ulpbench {

/// Less cancellation is not worth a word.
constexpr double least_told_bits = 3;

/// A percentage with a bar.
Cell share_cell(double share);

/// Lines of the point's trace. Both are null unless that explains a loss.
struct Blame {
    const TraceLine* rounds = nullptr;  ///< It has the largest share of the error.
    const TraceLine* cancels = nullptr; ///< It magnifies errors most, if any does.

    const TraceLine* worst() const { return cancels != nullptr ? cancels : rounds; }
};

Blame blame_of(const Point& point);

/// "cancels 21 bits".
std::string describe_cancellation(const TraceLine& line);

/// "Line 11 cancels 21 bits." Empty as `describe_blame` is.
std::string describe_worst_line(const Point& point, const Snapshot& snapshot);

/// "k.cl:6 makes 62% of the error, and k.cl:11 cancels 21 bits." Empty unless the point has a
/// trace that explains a loss.
std::string describe_blame(const Point& point);

/// That, how far the trace can be trusted, and what the inputs cost.
std::vector<Sentence> describe_trace(const Point& point);
std::string why_untraced(const Point& point);

/// The faults that come before any talk of rounding, the worst first.
std::vector<Sentence> describe_alarms(const Point& point);

/// `opening`, and then the alarms that it does not tell already, such as the cause of a crash.
std::vector<Sentence> with_alarms(Sentence opening, const Point& point);

/// Why the operations behind an element of the point at `asked` are missing, or may not be the
/// device's. Empty if they can be taken as they are.
std::string history_remark(const Point& traced, const Params& asked);

/// The lines that were run, among a few of their neighbours, with a bar for each share.
Table traced_source_table(const Trace& trace, const SourceFiles& files);

Table history_table(const ElementHistory& history);
/// "y[17]".
std::string history_title(const ElementHistory& history);

} // namespace ulpbench
