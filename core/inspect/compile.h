// Builds a point's kernel and runs nothing.
#pragma once

#include "core/runner/session.h"

namespace ulpbench {

/// The report, with what else was found in the source among its diagnostics. Only harmless options
/// are used, and a warning names the rest. If there are none, a run that follows does not build the
/// program again.
BuildReport compile_point(Session& session, const CompileJob& job, const std::stop_token& stop);

} // namespace ulpbench
