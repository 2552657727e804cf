// Runs one call under a memory checker: Oclgrind for OpenCL, compute-sanitizer for CUDA, and the
// engine for all else and where those are missing.
#pragma once

#include "core/inspect/chosen_point.h"

#include <stop_token>

namespace ulpbench {

struct MemoryReport {
    PointKey key;
    std::string tool;
    /// Races and bad accesses, one for each kind and line, or the errors of a kernel that did not
    /// build. A call that did not finish is among them, so an empty list means a clean call.
    std::vector<Diagnostic> problems;
    std::string log; ///< The start of the tool's own words.
    std::string summary;
};

/// A checker is hundreds of times slower than the device, so the point should be small. Throws
/// `unsupported` if the checker cannot run the kernel.
MemoryReport check_memory(Session& session, const ChosenPoint& chosen, const std::stop_token& stop);

/// Each reads one tool's log.
std::vector<Diagnostic> parse_oclgrind_log(const std::string& log, const SourceFiles& files);
std::vector<Diagnostic> parse_sanitizer_log(const std::string& log, const SourceFiles& files);

} // namespace ulpbench
