// Changes to a kernel's formulas, sums, literals and functions that keep its types.
#pragma once

#include "core/mend/editable_code.h"

namespace ulpbench {

/// `suspects` are the lines that lose digits, or that magnify what others have lost.
std::vector<Proposal> propose_rewrites(const EditableCode& code,
                                       const std::set<engine::SourceLine>& suspects,
                                       Precision precision);

} // namespace ulpbench
