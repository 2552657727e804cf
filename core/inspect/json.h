// Inspections as the JSON that scripts read.
#pragma once

#include "core/inspect/check_memory.h"
#include "core/inspect/explain.h"
#include "core/results/json.h"

namespace ulpbench {

Json to_json(const Explanation& explanation);
Json to_json(const MemoryReport& report);

} // namespace ulpbench
