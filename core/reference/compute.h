// Computes the outputs of a call on the engine, whole or as a sample.
#pragma once

#include "core/reference/cost.h"
#include "core/reference/host_call.h"
#include "core/results/output_errors.h"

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
    std::string arithmetic = std::string(in_binary128);
};

/// Runs the call's launches, of which a single one whose work-groups are independent can be
/// sampled. Or, `by_element`, calls the one launch, whose first argument is an index, for elements
/// of the one output. Throws engine::TooCostly if neither the whole nor a sample is affordable, and
/// `system` if only the whole will do and the memory is too small.
TrueOutputs compute_outputs(HostCall& host, bool by_element, const Budget& budget);

/// The whole of the same in double-double, if that serves. See `EmulatedProgram::run_in_pairs`.
std::optional<TrueOutputs> compute_in_pairs(HostCall& host, bool by_element, Operations allowance,
                                            Device* gpu);

/// Whether the free memory holds all of its outputs.
bool has_room_for_whole(const HostCall& host, bool by_element);

/// Whether it is by element, or one launch of several independent groups.
bool can_sample(HostCall& host, bool by_element);

/// Of all its outputs.
std::size_t count_output_elements(const HostCall& host);

} // namespace ulpbench
