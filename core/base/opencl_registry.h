// The OpenCL drivers that either kind of ICD loader would load. Nothing is loaded here.
#pragma once

#include "core/base/process.h"

namespace ulpbench {

struct IcdEntry {
    std::string origin; ///< The .icd file, or the variable that names the library.
    bool is_file = true;
    std::string bytes;   ///< The file as it is.
    std::string library; ///< Without the marks and blanks that an editor may have added.
    std::string failure; ///< Why the file cannot be read.
};

/// The .icd files of a folder, by name.
std::vector<IcdEntry> icd_entries_in(const Path& folder);

/// What is registered under this process's environment with these changes.
std::vector<IcdEntry> registered_icd_entries(const Environment& changes = {});

} // namespace ulpbench
