// The machine as the checks see it. Tests put a made-up tree and environment in its place.
#pragma once

#include "core/base/access.h"
#include "core/base/process.h"
#include "core/base/system_files.h"

#include <functional>

namespace ulpbench::doctor {

struct System : SystemFiles {
    Environment environment; ///< For every child process.
    Path store;              ///< Empty: the default one.
    Path modules;            ///< Empty: those of this installation.
    std::function<FileAccess(const Path&)> access = file_access;
    /// Drivers that may be installed without being registered.
    std::vector<std::string> vendor_libraries = usual_opencl_libraries();

    std::optional<std::string> variable(const std::string& name) const;
    /// The environment with further changes.
    Environment with(Environment changes) const;
};

} // namespace ulpbench::doctor
