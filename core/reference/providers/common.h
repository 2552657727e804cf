// What several providers need.
#pragma once

#include "core/reference/wide.h"

namespace ulpbench {

/// Whether the experiment lets this kernel stand as the reference.
bool may_be_reference(const Experiment& experiment, const Kernel& kernel);

/// False if the kernel to be judged has most of the code of `reference`, a kernel or the written
/// reference, in whatever file. They then share their logic.
bool is_other_code(const ReferenceRequest& request, const Kernel& reference);

/// Offers each of the outputs, with the kind, kernel and independence of `origin`.
void offer_wide(Computed computed, const Answer& origin, Reference& reference);

/// The compiler's first complaint, in the user's own file if it names one.
Error explain_build(const BuildError& failure, const SourceFiles& files);

/// Says why a provider gives no answer.
Finding gave_way(FindingCode code, const std::string& what, const Error& reason);

} // namespace ulpbench
