// The tables that name code: [[kernel]], [[setup]] and [reference].
#pragma once

#include "core/experiment/experiment.h"
#include "core/experiment/file/project_files.h"
#include "core/experiment/file/toml_value.h"

namespace ulpbench {

/// `other_keys` are those that the caller reads itself.
Kernel parse_kernel(const TomlValue& table, ProjectFiles& files,
                    const std::vector<std::string>& other_keys);

std::vector<Precision> parse_precisions(const TomlValue& list);

} // namespace ulpbench
