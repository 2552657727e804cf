// Finds the lines that lose a point's digits.
#pragma once

#include "core/inspect/chosen_point.h"

namespace ulpbench {

/// "y[17]", "y[3, 5]" or "y[3][5]". Throws `usage`.
ElementChoice parse_element(const std::string& text);

/// A finished run of the one point, which has the size that was traced. It has no trace if the
/// kernel cannot be run. Throws `usage` for an element that is not there.
Run trace_point(Session& session, const ChosenPoint& chosen,
                const std::optional<ElementChoice>& element, const std::stop_token& stop);

} // namespace ulpbench
