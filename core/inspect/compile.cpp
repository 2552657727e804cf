#include "core/inspect/compile.h"

namespace ulpbench {

BuildReport compile_point(Session& session, const CompileJob& job, const std::stop_token& stop) {
    Point point = session.perform(job, stop);
    if (!point.build.succeeded && point.build.diagnostics.empty()) {
        point.build.diagnostics.push_back({.message = point.message});
    }
    for (const Finding& finding : point.findings) {
        if (finding.line > 0 && finding.code != FindingCode::rewritten) {
            point.build.diagnostics.push_back(
                {Severity::warning, finding.file, finding.line, 1, finding.message});
        }
    }
    return std::move(point.build);
}

} // namespace ulpbench
