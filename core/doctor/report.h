// A report for people, for bug reports and for scripts.
#pragma once

#include "core/doctor/check.h"

namespace ulpbench::doctor {

/// Whether the machine is ready, and what it can run, in a sentence or two.
std::string conclusion(const Report& report);

/// The worst among them. Hardware that is absent counts only if nothing else is there.
Health overall(const Checks& checks);

/// One area under its title, if it has checks.
/// With `all_evidence` false, sound checks take one line.
std::string area_text(Area area, const Checks& checks, bool all_evidence);

/// Everything, for a bug report.
std::string report_text(const Report& report);
std::string report_json(const Report& report);

/// Reads what `report_json` wrote. Throws `protocol`.
Checks checks_from_json(const std::string& text);

/// JSON if the name ends in .json, and text otherwise.
std::string report_for_file(const Report& report, const Path& file);

} // namespace ulpbench::doctor
