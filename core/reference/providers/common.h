// What several providers need.
#pragma once

#include "core/reference/binary128.h"

namespace ulpbench {

/// Whether the experiment lets this kernel stand as the reference.
bool may_be_reference(const Experiment& experiment, const Kernel& kernel);

/// False for two kernels that launch the same functions of the same file, and so share their logic.
bool is_other_code(const Problem& problem, const std::string& one, const std::string& other);

/// Offers each of the outputs, with the kind, kernel and independence of `origin`.
void offer_binary128(Computed computed, const Answer& origin, Reference& reference);

/// Says why a provider gives no answer.
Finding gave_way(FindingCode code, const std::string& what, const Error& reason);

} // namespace ulpbench
