// A trace as people read it.
#pragma once

#include "core/analysis/summary/summary.h"
#include "core/analysis/tables/table.h"

namespace ulpbench {

/// "k.cl:6 makes 62% of the error, and k.cl:11 cancels 21 bits." Empty unless the point has a
/// trace that explains a loss.
std::string describe_blame(const Point& point);

/// That, how far the trace can be trusted, and what the inputs cost.
std::vector<Sentence> describe_trace(const Point& point);

/// The lines that were run, among a few of their neighbours, with a bar for each share.
Table traced_source_table(const Trace& trace, const SourceFiles& files);

Table history_table(const ElementHistory& history);
/// "y[17]".
std::string history_title(const ElementHistory& history);

} // namespace ulpbench
