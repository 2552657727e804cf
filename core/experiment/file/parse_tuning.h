// A kernel's `tune` and `where` keys.
#pragma once

#include "core/experiment/experiment.h"
#include "core/experiment/file/toml_value.h"

namespace ulpbench {

/// Later tables override earlier ones: `tune` name by name, and `where` as a whole.
void parse_tuning(const std::vector<TomlValue>& layers, KernelForm& form);

} // namespace ulpbench
