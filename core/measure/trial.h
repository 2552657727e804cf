// The part of a point that needs the device: a checked call, the timing, and another checked call.
// A trial that is not timed normally makes the first call only.
#pragma once

#include "core/backends/device_call.h"
#include "core/measure/reporter.h"

namespace ulpbench {

struct TrialPlan {
    double budget_s = 0;
    bool cold = false;
    bool timer_is_proven = false;
    std::optional<double> hopeless_s;
    bool energy = false;
    bool profile = false;
    bool is_timed = true; ///< If the device can be.
};

struct Trial {
    Timing timing;
    Arrays outputs;                               ///< Of the call after the timing.
    Arrays earlier_outputs;                       ///< Of the call before it, where they differ.
    std::map<std::string, std::size_t> unchanged; ///< Elements of each in-place output.
    std::vector<Finding> findings;
    /// Overflow and NaN that an interpreter saw. They are faults only where an output shows them.
    std::vector<Finding> exceptions;
    std::string printed;
    std::optional<double> energy_j;
    std::optional<Profile> profile;
};

/// The device's memory is free again when this returns.
Trial run_trial(const Problem& problem, const Call& call, Device& device, Program& program,
                const TrialPlan& plan, Reporter& reporter);

} // namespace ulpbench
