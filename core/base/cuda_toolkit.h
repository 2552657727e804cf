// Where a CUDA Toolkit may be. Nothing is loaded here.
#pragma once

#include "core/base/files.h"

#include <optional>
#include <vector>

namespace ulpbench {

/// The likeliest first. They need not exist.
std::vector<Path> toolkit_folders();

/// That of the Toolkit in `preferred`, of another Toolkit, or on the PATH.
std::optional<Path> find_toolkit_program(const std::string& name, const Path& preferred = {});

} // namespace ulpbench
