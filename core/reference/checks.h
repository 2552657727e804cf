// Checks on Ulpbench's own part in a verdict. Each reports only differences that are far beyond
// rounding, and in at least one element in a hundred, since a single one may be a branch that went
// the other way. Where the engine cannot run the kernel, they report nothing.
#pragma once

#include "core/reference/reference.h"

namespace ulpbench {

/// Runs a source that was rewritten to `precision`, and its original, both in binary128 and on the
/// same inputs. Returns a message if they disagree: the rewrite then changed more than rounding.
std::optional<std::string> find_rewrite_fault(const Problem& problem, const Kernel& kernel,
                                              Precision precision, const PreparedSource& source,
                                              const Surroundings& surroundings,
                                              const Attempts& attempts);

/// Runs a kernel whose lanes work together with the device's number of them and with another usual
/// one, both in binary128. Returns `depends_on_lanes` if the two disagree. Its own source then
/// cannot tell which is right.
std::optional<Finding> find_lane_dependence(const Problem& problem, const Kernel& kernel,
                                            Precision precision, const Surroundings& surroundings,
                                            const Attempts& attempts);

/// Runs the whole call with its arithmetic as written. Throws `unsupported` if that costs too much.
bool leaves_unwritten(const Problem& problem, const Emulation& emulation, const Data& output,
                      std::size_t index, const Attempts& attempts);

/// Runs the point's own call with its arithmetic as written. Returns `reference_mismatch` if that
/// is near the reference, and nowhere near the device's `outputs`.
std::optional<Finding> find_reference_mismatch(const Problem& problem, Emulation emulation,
                                               const Arrays& outputs, const Reference& reference,
                                               const Attempts& attempts);

} // namespace ulpbench
