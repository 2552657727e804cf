// Computes the outputs of a widened call, whole or as a sample.
// Both functions throw wide::TooCostly if neither is affordable.
#pragma once

#include "core/backends/device_call.h"
#include "core/reference/wide_program.h"

namespace ulpbench {

struct TrueOutput {
    /// f128, or the output's own integer type. All elements, or one for each of `indices`.
    Array values;
    std::optional<std::vector<std::size_t>> indices; ///< As in an `Answer`.
};

using TrueOutputs = std::map<std::string, TrueOutput>;

/// Runs the call's launches. A single one whose work-groups are independent can be sampled.
TrueOutputs compute_by_launches(const Problem& problem, DeviceCall& bound, WideProgram& program,
                                const WidenedSource& source);

/// Calls the one launch, whose first argument is an index, for elements of the one output.
TrueOutputs compute_by_element(const Problem& problem, DeviceCall& bound, WideProgram& program);

} // namespace ulpbench
