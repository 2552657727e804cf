// Finds where the time of a point goes: by sampling for C++, and through Nsight Compute for CUDA.
#pragma once

#include "core/inspect/chosen_point.h"

namespace ulpbench {

/// A finished run of the one point, measured anew. It has no profile if it has no time.
Run profile_point(Session& session, const ChosenPoint& chosen, const std::stop_token& stop);

/// Adds what Nsight Compute's raw and source pages say, as CSV, of the first launch of each of the
/// profile's entries. Returns false, with nothing changed, if they are not of those entries.
bool add_nsight_pages(Profile& profile, const std::string& raw, const std::string& source,
                      const SourceFiles& files, const std::string& main_file);

} // namespace ulpbench
