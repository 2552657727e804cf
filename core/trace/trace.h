// Asks of each line what would be left of the output's digits if it alone rounded.
#pragma once

#include "core/results/inspection.h"
#include "core/trace/sizes.h"

namespace ulpbench {

/// For a trace that was asked for, and for one that comes with a failed point.
constexpr Operations full_trace_budget = 4e7;
constexpr Operations quick_trace_budget = 5e6;

/// Larger data would take longer to make than to trace. Host code has no groups to sample.
inline double most_traced_elements(const Call& call) {
    return call.language->traits().is_host_code ? 0x1p20 : 0x1p25;
}

using LineErrors = std::map<engine::SourceLine, double>;

/// The relative error of the outputs with each line alone rounding in that way, for the lines that
/// are ever run. `how.on` is ignored.
LineErrors errors_by_line(TracedCall& call, const TracedValues& exact, engine::Roundings how);

/// `device` is null, or has the device's outputs for the call's problem. Throws `usage` for an
/// element that is not there. No other run of the call may follow.
Trace trace_call(TracedCall& call, const TracedValues& exact, const Arrays* device,
                 const std::optional<ElementChoice>& element = {});

} // namespace ulpbench
