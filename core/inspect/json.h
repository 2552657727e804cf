// Inspections as the JSON that scripts read.
#pragma once

#include "core/inspect/check_memory.h"
#include "core/inspect/explain.h"
#include "core/inspect/hunt.h"
#include "core/inspect/mend.h"
#include "core/results/json.h"

namespace ulpbench {

Json to_json(const Explanation& explanation);
Json to_json(const MemoryReport& report);
Json to_json(const Mending& mending);
Json to_json(const Hunt& hunt);

/// For a run from `trace_point`.
Json trace_json(const Run& run);
/// For one from `profile_point`.
Json profile_json(const Run& run);

} // namespace ulpbench
