// A profile in words and tables.
#pragma once

#include "core/analysis/summary/summary.h"
#include "core/analysis/tables/table.h"

namespace ulpbench {

/// What bounds the kernel, its occupancy, its hottest line and its energy, as far as they are
/// known.
std::vector<Sentence> describe_profile(const Point& point);

/// The lines that take a hundredth of the time or more, in the order of the source.
Table time_lines_table(const Profile& profile, const SourceFiles& files);

/// A row for each figure, and a column for each entry.
Table entries_table(const Profile& profile);

} // namespace ulpbench
