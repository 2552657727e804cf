// Computes the outputs of a call on the engine, whole or as a sample.
// Both functions throw engine::TooCostly if neither is affordable.
#pragma once

#include "core/reference/cost.h"
#include "core/reference/host_call.h"

namespace ulpbench {

struct TrueOutput {
    /// f128, or the output's own integer type. All elements, or one for each of `indices`.
    Array values;
    std::optional<std::vector<std::size_t>> indices; ///< As in an `Answer`.
};

using TrueOutputs = std::map<std::string, TrueOutput>;

struct Computed {
    TrueOutputs outputs;
    std::vector<engine::SourceLine> narrowed;
};

/// Runs the call's launches. A single one whose work-groups are independent can be sampled.
TrueOutputs compute_by_launches(HostCall& host, const Budget& budget);

/// Calls the one launch, whose first argument is an index, for elements of the one output.
TrueOutputs compute_by_element(HostCall& host, const Budget& budget);

} // namespace ulpbench
