// What all checks share: the machine, and ways to try things in a child process.
#pragma once

#include "core/base/error.h"
#include "core/doctor/check.h"
#include "core/doctor/system.h"

namespace ulpbench::doctor {

/// A library that has not answered by then counts as hung.
constexpr Seconds probe_limit(10);

/// What a probe printed. A key may come several times.
struct Answers {
    Named<std::string> lines;
    std::string failure; ///< The loader's words, or how the probe died; empty if it finished.

    /// Empty if it is missing.
    std::string first(std::string_view key) const;
    Lines all(std::string_view key) const;
    bool loaded() const { return !first("path").empty(); }
};

struct TrialProgram {
    bool works = false;
    Lines evidence;     ///< The compiler's version, or what went wrong.
    std::string output; ///< What the program printed.
};

struct Examination {
    const System& system;
    std::stop_token stop;

    /// See probe/probe.h.
    Answers probe(Lines words, const Environment& changes = {}) const;

    /// The devices that one OpenCL driver gives when it is loaded alone.
    Lines opencl_devices(const std::string& library, Environment changes = {}) const;

    /// Builds a C++ program, with the compiler first in `command`, and runs it.
    TrialProgram try_program(const Lines& command, std::string_view source) const;

    /// Whether a vendor's matrix library loads.
    Check baseline(const std::string& id, const std::string& name, Lines words, Fix fix) const;
};

} // namespace ulpbench::doctor
