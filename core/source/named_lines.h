// From the places that outside tools name to the lines of an experiment's files.
#pragma once

#include "core/results/inspection.h"
#include "core/results/profile.h"

namespace ulpbench {

/// Tools drop a file's folder, or put the current one in front. One that is none of `files` keeps
/// its name.
std::string known_name(const std::string& file, const SourceFiles& files);

using LineWeights = std::map<std::pair<std::string, int>, double>;

/// Each as its share of the sum, the largest first.
std::vector<TimeLine> as_shares(const LineWeights& weights);

} // namespace ulpbench
