// The changes to a kernel that are worth trying, chosen by what each line does to the output.
#pragma once

#include "core/mend/editable_code.h"
#include "core/trace/trace.h"

namespace ulpbench {

struct Proposals {
    std::vector<Proposal> all; ///< Of each kind, the smaller changes first.
    Trace trace;
};

/// No other run of the call may follow.
Proposals propose_changes(TracedCall& call, const EditableCode& code, const DeviceInfo& device,
                          double digits);

} // namespace ulpbench
