// The tables of the store, as the steps that lead from an empty file to today's version.
#pragma once

#include <span>

namespace ulpbench {

/// SQL. Step k turns version k into version k + 1, so their count is the current version.
using SchemaSteps = std::span<const char* const>;

/// Released steps never change. A new one goes at the end, with a kept store for the tests.
SchemaSteps schema_steps();

/// "ULPB", in the header of every store.
constexpr int store_application_id = 0x554C5042;

} // namespace ulpbench
