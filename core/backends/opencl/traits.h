// What the OpenCL back end states about its devices.
#pragma once

#include "core/backends/list/backend_traits.h"
#include "core/base/opencl_registry.h"
#include "core/base/process.h"
#include "core/base/shared_library.h"
#include "core/languages/opencl/opencl.h"

namespace ulpbench::opencl {

/// Each library that the ICD loader would load.
inline std::vector<std::string> registered_libraries() {
    std::vector<std::string> libraries;
    for (const IcdEntry& entry : registered_icd_entries()) {
        // Loading an unreadable entry fails, which reports it beside the others.
        const std::string& library = entry.failure.empty() ? entry.library : entry.origin;
        if (!library.empty() && !contains(libraries, library)) {
            libraries.push_back(library);
        }
    }
    return libraries;
}

/// Makes the loader see this vendor alone, so a process can have only one.
inline void select_vendor(const Driver& driver) {
    // Debian's loader reads the first of these, and the Khronos loader the second.
    set_environment_variable("OCL_ICD_VENDORS", driver.library);
    set_environment_variable("OCL_ICD_FILENAMES", driver.library);
    // The loader keeps quiet about a library that it cannot load.
    const SharedLibrary vendor({driver.library});
}

inline BackendTraits traits() {
    return {
        .backend = Backend::opencl,
        .label = "OpenCL",
        .languages = {&opencl_language()},
        .routines = {Routine::gemm},
        .has_transfers = true,
        .batch_s = 0, // A batch would measure how fast the host can queue.
        .compiles_at_first_launch = true,
        .library_beats_host = false, // CLBlast first compiles for seconds.
        .memory_checker = MemoryChecker::oclgrind,
        .driver_libraries = registered_libraries,
        .before_loading = select_vendor,
    };
}

} // namespace ulpbench::opencl
