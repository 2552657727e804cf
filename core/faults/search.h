// Runs a call on the engine under watch, and says which lines are at fault.
#pragma once

#include "core/faults/watched_call.h"
#include "core/reference/reference.h"

namespace ulpbench {

enum class SearchDepth {
    routine,  ///< Memory and integers, for about a tenth of a second.
    thorough, ///< Also NaN and the range of floats, and three times as far.
    memory,   ///< As `routine`, and ten times as far.
};

enum class Harm {
    possible,  ///< Worth a warning.
    by_output, ///< Of floating-point arithmetic: a fault only where an output shows it.
    undefined, ///< Also a warning, but the kernel's results cannot be trusted.
    certain,   ///< The kernel is wrong, whatever the device gave this time.
};

struct Cause {
    Finding finding;
    std::vector<std::string> outputs; ///< Those that it is known to reach.
    Harm harm = Harm::possible;

    bool is_harmful_access() const {
        return harm == Harm::certain && finding.code == FindingCode::out_of_bounds;
    }
};

struct FaultReport {
    /// Also `input_modified` and `unwritten`, which a point learns from its own device.
    std::vector<Cause> causes;
    Coverage coverage;
    bool has_atomics = false;
    bool has_unguarded_write = false; ///< See `engine::Fault::is_unguarded`.
    std::optional<Finding> refusal;   ///< `faults_unchecked`.
    /// The precision that the kernel was written for, if only its rewrite to another is wrong.
    std::optional<Precision> sound_as;

    bool is_certainly_wrong() const;
};

/// From the cache, or on one core. What the engine cannot do is the report's `refusal`.
FaultReport search_for_faults(const Problem& problem, const std::function<Emulation()>& plan,
                              const Attempts& attempts, SearchDepth depth,
                              const std::optional<Suspect>& suspect = {});

/// The worst first. Of two with one code, that whose harm is certain comes first.
std::vector<Finding> findings_of(std::vector<Cause> causes);

/// The first fault that leaves the kernel's results undefined, and so unfit to judge others.
std::optional<Finding> find_objection(const FaultReport& report);

} // namespace ulpbench
