// Tells a source's language from its name.
#pragma once

#include "core/base/files.h"
#include "core/results/device_info.h"

namespace ulpbench {

/// Missing if the file's ending is not that of a kernel source.
std::optional<Backend> source_language(const Path& file);

} // namespace ulpbench
