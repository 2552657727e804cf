// The check of one registered OpenCL driver.
#pragma once

#include "core/base/opencl_registry.h"
#include "core/doctor/examination.h"

namespace ulpbench::doctor {

Check check_icd_entry(const Examination& examination, const IcdEntry& entry,
                      const Discovery& discovery);

/// The command that writes an entry.
std::string register_command(const System& system, const Path& file, const std::string& library);

} // namespace ulpbench::doctor
