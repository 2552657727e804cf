// Words a fault for the kernel's author: the line, what happened, how far it gets, what to try.
#pragma once

#include "core/faults/reach.h"

namespace ulpbench {

Finding describe_fault(const engine::Fault& fault, const Reach& reach, const Coverage& coverage,
                       bool is_host_code);

/// `read` is where the kernel reads that scratch, if it does.
Finding describe_never_written(const Reach& reach, const std::optional<engine::SourceLine>& read);

/// "12 of its 4,096 groups", or "its start". Not for a run that was whole.
std::string describe_part(const Coverage& coverage);

Finding describe_launches_left(const Coverage& coverage);

/// Puts "k.cl:8: " before the message, where there is a line.
Finding finding_at(FindingCode code, const engine::SourceLine& source, const std::string& message);

} // namespace ulpbench
